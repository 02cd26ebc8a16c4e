package natgrad.core.optimise;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.InputException;

/**
 * A run's state as a list of vectors, on its way out or back in. One method of each part serves both ways, so that saving
 * and restoring cannot disagree. Vectors are shared and not copied, since runs never change one in place.
 */
public final class StateSerialiser {
    private final List<double[]> vectors;
    private final boolean restoring;
    private int next;

    private StateSerialiser(List<double[]> vectors, boolean restoring) {
        this.vectors = vectors;
        this.restoring = restoring;
    }

    /** The state of these parts. */
    public static List<double[]> of(Resumable... parts) {
        StateSerialiser serialiser = new StateSerialiser(new ArrayList<>(), false);
        Stream.of(parts).forEach(part -> part.exchange(serialiser));
        return serialiser.vectors;
    }

    /** Restores these parts from the start of a state, and returns the rest of it. */
    public static List<double[]> restore(List<double[]> state, Resumable... parts) {
        StateSerialiser serialiser = new StateSerialiser(state, true);
        Stream.of(parts).forEach(part -> part.exchange(serialiser));
        return state.subList(serialiser.next, state.size());
    }

    /** Saves a value and returns it, or returns the saved one. */
    public double[] keep(double[] value) {
        if (!restoring) {
            vectors.add(value);
            return value;
        }
        if (next == vectors.size()) {
            throw new InputException("The saved state ends too soon, so it comes from another method or version.");
        }
        return vectors.get(next++);
    }

    public double keep(double value) {
        return keep(new double[] {value})[0];
    }

    public int keep(int value) {
        return (int) keep((double) value);
    }

    /** Exact up to 2⁵³. */
    public long keep(long value) {
        return (long) keep((double) value);
    }

    /** Saves a list of vectors, or returns the saved list. */
    public List<double[]> keep(List<double[]> values) {
        return IntStream.range(0, keep(values.size()))
                .mapToObj(i -> keep(restoring ? new double[0] : values.get(i)))
                .toList();
    }
}
