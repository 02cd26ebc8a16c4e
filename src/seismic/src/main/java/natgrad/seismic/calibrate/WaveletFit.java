package natgrad.seismic.calibrate;

import java.util.Arrays;
import java.util.List;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.SmallCholesky;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Survey;

/**
 * Fits a matching filter h to pairs of traces, by minimising Σ w ‖gate · (g h ∗ u − d)‖². Each trace has its own gain g,
 * so unknown gains do not bias h, and its weight w is the inverse of its own residual, so the traces that the model
 * explains best count the most. The fit is made in time, not in frequency, which makes mutes and the record's end exact.
 */
final class WaveletFit {
    private static final double SAMPLES_PER_PERIOD = 2.5;

    /** The filter lasts this share of the record, enough for an air gun's bubbles. */
    private static final double LENGTH = 0.33;

    private static final int MOST_TAPS = 128;
    private static final int ITERATIONS = 6;

    /** A trace's relative residual counts as at least this share of the median one, so that no few traces take over. */
    private static final double FLOOR = 0.1;

    /** The relative residual that float32 and the traces' accuracy leave in any case. */
    static final double EXACT = 1e-7;

    /** An error of 1.5% in a wavelet is within the accuracy of modelled traces. This is its square. */
    private static final double NEGLIGIBLE = 2e-4;

    /** Damps frequencies at which the modelled traces have less power than this many times the fit's own error. */
    private static final double DAMPING = 0.1;

    /** One trace's normal equations N h = b, and its energy, all divided by that energy. */
    private record Normal(double[] matrix, double[] right) {
        double curvature(double[] h) {
            double sum = 0;
            for (int row = 0; row < h.length; row++) {
                for (int column = 0; column < h.length; column++) {
                    sum += h[row] * matrix[row * h.length + column] * h[column];
                }
            }
            return sum;
        }

        double gain(double[] h) {
            double curvature = curvature(h);
            return curvature > 0 ? Vectors.dot(right, h) / curvature : 0;
        }

        /** ‖residual‖² / ‖observed‖², at the best gain. */
        double residual(double[] h) {
            return Math.max(0, 1 - gain(h) * Vectors.dot(right, h)) + EXACT;
        }
    }

    private final int stride;
    private final int lead;
    private final int taps;
    private final List<Normal> normals;

    /** The survey's wavelet is the one that the modelled traces were made with. */
    WaveletFit(Survey survey, List<TracePair> pairs) {
        double interval = survey.time().spacing();
        int samples = survey.time().size();
        this.stride =
                Math.max(1, (int) (1 / (SAMPLES_PER_PERIOD * survey.wavelet().highestFrequency() * interval)));
        int early = (int)
                Math.min(MOST_TAPS / 4.0, Math.min(survey.wavelet().peakTime() / interval, samples / 4.0) / stride);
        this.lead = early * stride;
        this.taps = Math.min(MOST_TAPS, early + 1 + (int) (LENGTH * samples / stride));
        this.normals = WorkerPool.map(pairs.size(), pair -> normal(pairs.get(pair)));
    }

    private WaveletFit(WaveletFit all, int from, int to) {
        this.stride = all.stride;
        this.lead = all.lead;
        this.taps = all.taps;
        this.normals = all.normals.subList(from, to);
    }

    /** The fit to a range of the pairs. */
    WaveletFit part(int from, int to) {
        return new WaveletFit(this, from, to);
    }

    private Normal normal(TracePair pair) {
        double[] matrix = new double[taps * taps];
        double[] right = new double[taps];
        double[] row = new double[taps];
        double energy = 0;
        for (int i = 0; i + lead < pair.gate().length; i += stride) {
            double gate = pair.gate()[i];
            int reached = gate == 0 ? 0 : Math.min(taps, (i + lead) / stride + 1);
            double observed = gate * pair.observed()[i];
            energy += observed * observed;
            for (int tap = 0; tap < reached; tap++) {
                row[tap] = gate * pair.modelled()[i + lead - tap * stride];
                right[tap] += row[tap] * observed;
            }
            for (int tap = 0; tap < reached; tap++) {
                double entry = row[tap];
                for (int other = 0; other < reached; other++) {
                    matrix[tap * taps + other] += entry * row[other];
                }
            }
        }
        double scale = energy > 0 ? 1 / energy : 0;
        return new Normal(Vectors.scale(scale, matrix), Vectors.scale(scale, right));
    }

    /** Whether any modelled wave reaches the traces within their gates. */
    boolean isPossible() {
        return normals.stream().anyMatch(normal -> Vectors.maxAbs(normal.right()) > 0);
    }

    /** The best filter, scaled so that the typical trace has a gain of 1. */
    MatchingFilter filter() {
        // Gains start from the amplitudes, so that the first fit is of normalised traces.
        double[] gains = Vectors.of(normals.size(), i -> {
            double energy = normals.get(i).matrix()[0];
            return energy > 0 ? 1 / Math.sqrt(energy) : 0;
        });
        double[] weights = Vectors.filled(normals.size(), 1);
        double[] h = new double[taps];
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            h = solve(gains, weights);
            weights = weights(residuals(h));
            for (int i = 0; i < gains.length; i++) {
                gains[i] = normals.get(i).gain(h);
            }
        }
        double typical = Vectors.median(gains, weights);
        return new MatchingFilter(Vectors.scale(typical == 0 ? 1 : typical, h), lead, stride);
    }

    private double[] solve(double[] gains, double[] weights) {
        double[] matrix = new double[taps * taps];
        double[] right = new double[taps];
        for (int i = 0; i < gains.length; i++) {
            Normal normal = normals.get(i);
            double weight = weights[i] * gains[i] * gains[i];
            for (int entry = 0; entry < matrix.length; entry++) {
                matrix[entry] += weight * normal.matrix()[entry];
            }
            right = Vectors.add(right, weights[i] * gains[i], normal.right());
        }
        double shift = matrix[0] * (EXACT + DAMPING / Arrays.stream(weights).sum()) + Double.MIN_NORMAL;
        return SmallCholesky.solve(matrix, shift, right);
    }

    /** Each trace's ‖residual‖² / ‖observed‖² with a filter of this fit, or with the identity. */
    double[] residuals(MatchingFilter filter) {
        return residuals(
                filter.taps().length == taps ? filter.taps() : Vectors.of(taps, tap -> tap * stride == lead ? 1 : 0));
    }

    private double[] residuals(double[] h) {
        return normals.stream().mapToDouble(normal -> normal.residual(h)).toArray();
    }

    /**
     * How many times smaller the second residuals are than the first, in the traces that the second explain best. A
     * filter can also mimic flat reflectors that the model lacks, so the typical trace's residual is added to both: only
     * a gain that is large against the model's own errors counts.
     */
    static double improvement(double[] simple, double[] rich) {
        double floor = Vectors.median(rich) + NEGLIGIBLE;
        return Vectors.median(Vectors.of(rich.length, i -> (simple[i] + floor) / (rich[i] + floor)), weights(rich));
    }

    private static double[] weights(double[] residuals) {
        double floor = FLOOR * Vectors.median(residuals);
        return Vectors.of(residuals.length, i -> 1 / (residuals[i] + floor));
    }
}
