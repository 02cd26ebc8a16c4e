package natgrad.seismic;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/**
 * Sources that fire the survey's wavelet together, each with its amplitude, and the receivers that record them.
 *
 * @param gates one for each receiver, or none. The shot's modelled traces and their derivatives all pass through them.
 */
public record Shot(Spread sources, double[] amplitudes, Spread receivers, List<Gate> gates) {
    private static final int GATE_BYTES = 52;

    public Shot {
        Vectors.requireSize(amplitudes, sources.size());
        if (!gates.isEmpty() && gates.size() != receivers.size()) {
            throw new InputException("A shot has %d gates for %d receivers.", gates.size(), receivers.size());
        }
        gates = gates.stream().allMatch(Gate.OPEN::equals) ? List.of() : List.copyOf(gates);
    }

    public Shot(Spread sources, double[] amplitudes, Spread receivers) {
        this(sources, amplitudes, receivers, List.of());
    }

    public Shot(Spread sources, Spread receivers) {
        this(sources, Vectors.filled(sources.size(), 1), receivers);
    }

    /** The memory that these shots' receivers and gates take. */
    public static long bytes(List<Shot> shots) {
        return shots.stream()
                        .map(Shot::receivers)
                        .distinct()
                        .mapToLong(Spread::bytes)
                        .sum()
                + GATE_BYTES
                        * shots.stream().mapToLong(shot -> shot.gates.size()).sum();
    }

    /** The distance from the first source to a receiver. */
    public double offset(int receiver) {
        return receivers.distance(receiver, sources);
    }

    /** A gather after the gates. Without any, it is the same array. */
    public float[] gated(float[] gather, Axis time) {
        if (gates.isEmpty()) {
            return gather;
        }
        float[] gated = new float[gather.length];
        int at = 0;
        for (Gate gate : gates) {
            for (int sample = 0; sample < time.size(); sample++, at++) {
                gated[at] = (float) (gather[at] * gate.at(time.position(sample)));
            }
        }
        return gated;
    }
}
