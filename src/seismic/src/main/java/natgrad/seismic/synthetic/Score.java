package natgrad.seismic.synthetic;

import java.util.function.IntPredicate;
import natgrad.seismic.Domain;

/**
 * How near a model is to the truth, over the nodes that may change.
 *
 * @param modelError ‖v − truth‖ / ‖truth‖
 * @param ssim the structural similarity as scikit-image has it by default: uniform windows of 7 × 7 nodes, sample
 *     variances, and the truth's range. It is NaN where no window fits, or the truth is uniform.
 */
public record Score(double modelError, double ssim) {
    private static final int WINDOW = 7;
    private static final int AREA = WINDOW * WINDOW;

    /** The sums kept for each window: x, y, x² + y², xy, and the free nodes. */
    private static final int SUMS = 5;

    public static Score of(Domain domain, double[] model, double[] truth, IntPredicate fixed) {
        double error = 0;
        double norm = 0;
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (int node = 0; node < truth.length; node++) {
            if (!fixed.test(node)) {
                error += (model[node] - truth[node]) * (model[node] - truth[node]);
                norm += truth[node] * truth[node];
                least = truth[node] < least ? truth[node] : least;
                most = truth[node] > most ? truth[node] : most;
            }
        }
        return new Score(
                Math.sqrt(error / norm),
                most > least ? ssim(domain.depth().size(), model, truth, fixed, most - least) : Double.NaN);
    }

    /** Slides the windows' sums across the rows, and then down each row. */
    private static double ssim(int depth, double[] x, double[] y, IntPredicate fixed, double range) {
        double[] strips = new double[SUMS * depth];
        double total = 0;
        int windows = 0;
        for (int row = 0; row < x.length / depth; row++) {
            addRow(strips, 1, row * depth, x, y, fixed);
            if (row >= WINDOW) {
                addRow(strips, -1, (row - WINDOW) * depth, x, y, fixed);
            }
            double[] sum = new double[SUMS];
            for (int z = 0; z < depth; z++) {
                for (int i = 0; i < SUMS; i++) {
                    sum[i] += strips[SUMS * z + i] - (z >= WINDOW ? strips[SUMS * (z - WINDOW) + i] : 0);
                }
                if (sum[SUMS - 1] == AREA) {
                    total += similarity(sum, range);
                    windows++;
                }
            }
        }
        return total / windows;
    }

    private static void addRow(double[] strips, int sign, int first, double[] x, double[] y, IntPredicate fixed) {
        for (int at = 0, node = first; at < strips.length; at += SUMS, node++) {
            strips[at] += sign * x[node];
            strips[at + 1] += sign * y[node];
            strips[at + 2] += sign * (x[node] * x[node] + y[node] * y[node]);
            strips[at + 3] += sign * x[node] * y[node];
            strips[at + 4] += fixed.test(node) ? 0 : sign;
        }
    }

    private static double similarity(double[] sum, double range) {
        double brightness = 1e-4 * range * range;
        double contrast = 9e-4 * range * range;
        double squares = (sum[0] * sum[0] + sum[1] * sum[1]) / AREA;
        double product = sum[0] * sum[1] / AREA;
        return (2 * product / AREA + brightness)
                * (2 * (sum[3] - product) / (AREA - 1) + contrast)
                / ((squares / AREA + brightness) * ((sum[2] - squares) / (AREA - 1) + contrast));
    }
}
