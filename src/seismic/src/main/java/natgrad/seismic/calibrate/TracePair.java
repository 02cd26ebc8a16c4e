package natgrad.seismic.calibrate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Gate;
import natgrad.seismic.Shot;

/**
 * A modelled trace beside the observed one. Neither has passed through the gate yet, because a filter must come first.
 *
 * @param gate the weight of each sample
 */
record TracePair(float[] modelled, float[] observed, float[] gate) {
    private static final int PER_SHOT = 32;

    /** Shares of the strongest trace's energy, and of the median one's. */
    private static final double ROUNDING = 1e-10;

    private static final double FAINT = 1e-3;

    static TracePair of(Shot shot, Axis time, float[] modelled, float[] observed, int trace) {
        int from = trace * time.size();
        Gate gate = shot.gates().isEmpty() ? Gate.OPEN : shot.gates().get(trace);
        return new TracePair(
                Arrays.copyOfRange(modelled, from, from + time.size()),
                Arrays.copyOfRange(observed, from, from + time.size()),
                Floats.of(time.size(), i -> gate.at(time.position(i))));
    }

    /**
     * The traces that a wave reaches before the record ends, by their energies. In simulated data the others hold only
     * rounding errors, which must not count as much as a wave when traces are normalised.
     */
    static IntStream reached(double[] energies) {
        double rounding = ROUNDING * Vectors.maxAbs(energies);
        double least = FAINT
                * Vectors.median(Arrays.stream(energies)
                        .filter(energy -> energy >= rounding)
                        .toArray());
        return IntStream.range(0, energies.length).filter(i -> energies[i] >= Math.max(rounding, least));
    }

    /** Some of a shot's traces from all offsets, and most from the nearest, which a wrong model bends the least. */
    static List<TracePair> sample(Shot shot, Axis time, float[] modelled, float[] observed) {
        List<Integer> byOffset = reached(Vectors.of(
                        shot.receivers().size(), i -> Floats.energy(observed, i * time.size(), (i + 1) * time.size())))
                .boxed()
                .sorted(Comparator.comparingDouble(shot::offset))
                .toList();
        int count = byOffset.size();
        return IntStream.range(0, Math.min(count, PER_SHOT))
                .map(i -> i + (int) (Math.max(0, count - PER_SHOT) * Math.pow((double) i / PER_SHOT, 2)))
                .mapToObj(rank -> of(shot, time, modelled, observed, byOffset.get(rank)))
                .toList();
    }

    /** The pairs as rows that ranks can exchange. */
    static List<double[]> toRows(List<TracePair> pairs) {
        return pairs.stream()
                .flatMap(pair -> Stream.of(pair.modelled, pair.observed, pair.gate))
                .map(trace -> Floats.widen(trace, 1))
                .toList();
    }

    static List<TracePair> fromRows(List<double[]> rows) {
        return rows.stream()
                .map(row -> Floats.narrow(row, 1))
                .gather(Gatherers.windowFixed(3))
                .map(three -> new TracePair(three.get(0), three.get(1), three.get(2)))
                .toList();
    }

    float[] predicted(MatchingFilter filter) {
        return Floats.multiply(gate, filter.apply(modelled));
    }

    float[] gatedObserved() {
        return Floats.multiply(gate, observed);
    }
}
