package natgrad.seismic.calibrate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Shot;

/**
 * Surface-consistent gains: each observed trace is the modelled one times scale · shot's gain · receiver's gain. A
 * factor stays exactly 1 unless it differs from 1 by clearly more than the model's errors could explain.
 */
public final class Gains {
    /** A trace is taken to have this many independent samples, which sets the standard error of its gain. */
    private static final double INDEPENDENT = 10;

    /** Gains are used where they vary by more than this many standard errors. */
    private static final double SIGNIFICANT = 2;

    /** The least standard error of a gain, and of the scale. They stand for the traces' own accuracy. */
    private static final double LEAST_ERROR = 0.01;

    private static final double LEAST_SCALE_ERROR = 1e-3;

    private static final int ITERATIONS = 4;

    /** Gains, and the inverse variance of each. */
    private record Estimate(double[] values, double[] precisions) {
        /**
         * The mean of (deviation / standard error)². No gain counts as better known than the median one, so that a few
         * traces beside the sources, which a grid models poorly, do not decide.
         */
        double score(double[] deviations) {
            double most = Vectors.median(precisions);
            return Arrays.stream(Vectors.of(
                            values.length,
                            i -> deviations[i]
                                    * deviations[i]
                                    / (1 / Math.min(most, precisions[i]) + LEAST_ERROR * LEAST_ERROR)))
                    .average()
                    .orElse(0);
        }

        /**
         * Draws the poorly known gains towards 1.
         *
         * @param deviations what each gain's true distance from 1 seems to be, from which their spread is taken
         */
        double[] shrunk(double[] deviations) {
            double[] squares = Vectors.multiply(deviations, deviations);
            double spread =
                    Vectors.dot(precisions, squares) / Arrays.stream(precisions).sum();
            return Vectors.of(values.length, i -> {
                double signal = Math.max(spread, squares[i]) * precisions[i];
                return 1 + (values[i] - 1) * signal / (signal + 1);
            });
        }
    }

    private final List<List<TraceFit>> traces;
    private final int[][] receivers;
    private double scale = 1;
    private double[] ofShots;
    private double[] ofReceivers;

    /** All gains are 1. */
    static Gains none(List<Shot> shots, List<List<TraceFit>> traces) {
        return new Gains(
                traces,
                shots.stream().map(shot -> new int[shot.receivers().size()]).toArray(int[][]::new));
    }

    /** A receiver is known by its position or, for a towed spread, by its offset: whichever explains the traces better. */
    static Gains fit(List<Shot> shots, List<List<TraceFit>> traces, IntPredicate fitted) {
        return Stream.of(false, true)
                .map(towed -> new Gains(traces, number(shots, towed)).fit(fitted))
                .min(Comparator.comparingDouble(gains -> gains.misfit(fitted)))
                .orElseThrow();
    }

    private Gains(List<List<TraceFit>> traces, int[][] receivers) {
        this.traces = traces;
        this.receivers = receivers;
        this.ofShots = Vectors.filled(traces.size(), 1);
        this.ofReceivers = Vectors.filled(
                Arrays.stream(receivers).flatMapToInt(Arrays::stream).max().orElse(0) + 1, 1);
    }

    /** Numbers the receivers by their place, to a decimetre. */
    private static int[][] number(List<Shot> shots, boolean towed) {
        Map<List<Long>, Integer> numbers = new HashMap<>();
        return shots.stream()
                .map(shot -> shot.receivers().positions().stream()
                        .map(at -> towed ? Vectors.subtract(at, shot.sources().position(0)) : at)
                        .map(at -> Arrays.stream(at)
                                .mapToObj(x -> Math.round(10 * x))
                                .toList())
                        .mapToInt(place -> numbers.computeIfAbsent(place, _ -> numbers.size()))
                        .toArray())
                .toArray(int[][]::new);
    }

    private Gains fit(IntPredicate fitted) {
        ofShots = shots().values();
        Estimate found = receivers(fitted);
        // A receiver that records only once could explain any residual.
        boolean repeated = 2L * ofReceivers.length
                <= Arrays.stream(receivers).mapToLong(numbers -> numbers.length).sum();
        double receiverScore = repeated ? found.score(jumps(found.values())) : 0;
        for (int iteration = 0; iteration < ITERATIONS && receiverScore > SIGNIFICANT * SIGNIFICANT; iteration++) {
            ofReceivers = found.shrunk(jumps(found.values()));
            ofShots = shots().values();
            found = receivers(fitted);
        }
        Estimate shots = shots();
        double[] precisions = Vectors.of(ofShots.length, shot -> fitted.test(shot) ? shots.precisions()[shot] : 0);
        double common = Vectors.median(shots.values(), precisions);
        // The model's errors are much the same under every shot, so many shots know the scale no better than one.
        double error = Math.sqrt(1 / Vectors.median(precisions, precisions) + LEAST_SCALE_ERROR * LEAST_SCALE_ERROR);
        scale = common != 0 && Math.abs(1 / common - 1) > SIGNIFICANT * error ? common : 1;
        Estimate relative = new Estimate(Vectors.scale(1 / scale, shots.values()), shots.precisions());
        double[] deviations = Vectors.of(ofShots.length, shot -> shots.values()[shot] / common - 1);
        ofShots = relative.score(deviations) > SIGNIFICANT * SIGNIFICANT
                ? relative.shrunk(deviations)
                : Vectors.filled(ofShots.length, 1);
        return this;
    }

    /** The sum of the logarithms of the traces' residuals, in which every trace counts alike. */
    private double misfit(IntPredicate fitted) {
        return IntStream.range(0, ofShots.length)
                .filter(fitted)
                .mapToDouble(shot -> IntStream.range(0, receivers[shot].length)
                        .mapToDouble(i -> {
                            TraceFit trace = traces.get(shot).get(i);
                            return Math.log(trace.residual(scale * of(shot, i))
                                    + WaveletFit.EXACT * trace.observed()
                                    + Double.MIN_NORMAL);
                        })
                        .sum())
                .sum();
    }

    private Estimate shots() {
        double[] values = new double[ofShots.length];
        double[] precisions = new double[ofShots.length];
        for (int shot = 0; shot < values.length; shot++) {
            List<TraceFit> ofShot = traces.get(shot);
            int[] numbers = receivers[shot];
            double[] gains = Vectors.of(numbers.length, i -> ofShot.get(i).gain() / ofReceivers[numbers[i]]);
            double[] weights = Vectors.of(
                    numbers.length,
                    i -> Double.isFinite(gains[i]) ? ofShot.get(i).signalToResidual() : 0);
            double typical = Vectors.median(gains, weights);
            values[shot] = Double.isFinite(typical) && typical != 0 ? typical : 1;
            // Neighbouring traces share the model's errors, so a shot counts as one trace.
            precisions[shot] = INDEPENDENT * Vectors.median(weights, weights);
        }
        return new Estimate(values, precisions);
    }

    /** A trace weighs by the square of its precision, since the poorly fitted ones are biased towards zero, too. */
    private Estimate receivers(IntPredicate fitted) {
        double[] sums = new double[ofReceivers.length];
        double[] weights = new double[ofReceivers.length];
        double[] precisions = new double[ofReceivers.length];
        IntStream.range(0, ofShots.length).filter(fitted).forEach(shot -> {
            for (int i = 0; i < receivers[shot].length; i++) {
                TraceFit trace = traces.get(shot).get(i);
                double precision = INDEPENDENT * trace.signalToResidual();
                sums[receivers[shot][i]] += precision * precision * trace.gain() / ofShots[shot];
                weights[receivers[shot][i]] += precision * precision;
                precisions[receivers[shot][i]] += precision;
            }
        });
        return new Estimate(Vectors.of(sums.length, i -> weights[i] > 0 ? sums[i] / weights[i] : 1), precisions);
    }

    /**
     * A wrong model gives gains that change smoothly along the spread, and receivers give gains that jump from each to
     * the next. This is how far each gain lies from its neighbours' mean, scaled to the spread of independent gains.
     */
    private double[] jumps(double[] gains) {
        double[] jumps = new double[gains.length];
        for (int[] numbers : receivers) {
            for (int i = 1; i + 1 < numbers.length; i++) {
                jumps[numbers[i]] =
                        (gains[numbers[i]] - (gains[numbers[i - 1]] + gains[numbers[i + 1]]) / 2) / Math.sqrt(1.5);
            }
        }
        return jumps;
    }

    /** The factor that all traces share. */
    public double scale() {
        return scale;
    }

    /** A trace's gain, apart from the scale. */
    public double of(int shot, int trace) {
        return ofShots[shot] * ofReceivers[receivers[shot][trace]];
    }

    public boolean varyByShot() {
        return Arrays.stream(ofShots).anyMatch(gain -> gain != 1);
    }

    public boolean varyByReceiver() {
        return Arrays.stream(ofReceivers).anyMatch(gain -> gain != 1);
    }
}
