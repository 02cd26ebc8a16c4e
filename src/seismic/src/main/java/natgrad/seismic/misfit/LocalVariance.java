package natgrad.seismic.misfit;

import natgrad.seismic.Floats;

/**
 * The likelihood of a residual whose variance is unknown, and varies from trace to trace and along each trace. What
 * cannot be fitted, be it swell or a wave that the equation lacks, counts as noise and loses weight.
 *
 * <p>Each trace is covered with overlapping triangular windows. With s the residual's mean square in a window, and s̄
 * the mean of s over the gather, the misfit is N/2 times the geometric mean of (s + βs̄) / (1 + β), for N samples. A
 * residual of even power gives ½‖r‖². The derivative is w r, with weights w nearly in proportion to 1 / (s + βs̄), and
 * the Gram operator JᵀwJ is the likelihood's Fisher information.
 */
final class LocalVariance implements Misfit {
    /** β. It limits the weight of quiet stretches, such as those before the first arrivals. */
    private static final double FLOOR = 0.05;

    /** The distance between windows, in periods. */
    private static final double SPACING = 2;

    private final int samples;
    private final int windows;

    /** For each sample: the window before it, and its share in the next one. */
    private final int[] before;

    private final double[] next;

    /** The sum of each window's shares. */
    private final double[] lengths;

    LocalVariance(int samples, double period) {
        int gaps = Math.clamp(Math.round(samples / (SPACING * period)), 1, Math.max(1, samples / 2));
        this.samples = samples;
        this.windows = gaps + 1;
        this.before = new int[samples];
        this.next = new double[samples];
        this.lengths = new double[windows];
        for (int i = 0; i < samples; i++) {
            double position = (i + 0.5) * gaps / samples;
            before[i] = (int) position;
            next[i] = position - before[i];
            lengths[before[i]] += 1 - next[i];
            lengths[before[i] + 1] += next[i];
        }
    }

    @Override
    public Value measure(float[] modelled, float[] observed) {
        int count = modelled.length;
        float[] residual = Floats.of(count, i -> modelled[i] - observed[i]);
        double floor = FLOOR * Floats.energy(residual, 0, count) / count;
        if (!(floor > 0) || Double.isInfinite(floor)) {
            return new Value(floor, residual, null);
        }
        double[] variances = energies(residual);
        double meanLog = 0;
        double meanInverse = 0;
        for (int j = 0; j < variances.length; j++) {
            double length = lengths[j % windows];
            variances[j] = variances[j] / length + floor;
            meanLog += length / count * Math.log(variances[j]);
            meanInverse += length / count / variances[j];
        }
        double level = Math.exp(meanLog) / (1 + FLOOR);
        float[] weights = new float[count];
        for (int start = 0, first = 0; start < count; start += samples, first += windows) {
            for (int i = 0; i < samples; i++) {
                int j = first + before[i];
                weights[start + i] = (float)
                        (level * ((1 - next[i]) / variances[j] + next[i] / variances[j + 1] + FLOOR * meanInverse));
            }
        }
        return new Value(
                count * level / 2, Floats.multiply(weights, residual), change -> Floats.multiply(weights, change));
    }

    private double[] energies(float[] residual) {
        double[] energies = new double[residual.length / samples * windows];
        for (int start = 0, first = 0; start < residual.length; start += samples, first += windows) {
            for (int i = 0; i < samples; i++) {
                double square = (double) residual[start + i] * residual[start + i];
                energies[first + before[i]] += (1 - next[i]) * square;
                energies[first + before[i] + 1] += next[i] * square;
            }
        }
        return energies;
    }
}
