package natgrad.seismic.synthetic;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import natgrad.core.Axis;

/**
 * The mean SSIM of the windows that hold no fixed node. The windows' sums slide along each axis in turn, so the work is
 * linear, and the memory is that of one slice.
 */
final class Similarity {
    private static final int WINDOW = 7;

    /** The sums kept for each window: x, y, x² + y², xy, and the free nodes. */
    private static final int SUMS = 5;

    /** For each axis, the sums over a window along it and those before it, at each node of the axes after it. */
    private final double[][] sums;

    private final double nodes;
    private final double range;
    private double total;
    private int windows;

    private Similarity(List<Axis> axes, double range) {
        this.sums = new double[axes.size()][];
        Arrays.setAll(
                sums, axis -> new double[Math.multiplyExact(SUMS, Axis.nodes(axes.subList(axis + 1, axes.size())))]);
        this.nodes = Math.pow(WINDOW, axes.size());
        this.range = range;
    }

    static double mean(List<Axis> axes, double[] x, double[] y, IntPredicate fixed, double range) {
        if (axes.stream().anyMatch(axis -> axis.size() < WINDOW)) {
            return Double.NaN;
        }
        Similarity similarity = new Similarity(axes, range);
        int slice = x.length / axes.getFirst().size();
        for (int index = 0; index < axes.getFirst().size(); index++) {
            addSlice(similarity.sums[0], 1, index * slice, x, y, fixed);
            if (index >= WINDOW - 1) {
                similarity.slide(1);
                addSlice(similarity.sums[0], -1, (index + 1 - WINDOW) * slice, x, y, fixed);
            }
        }
        return similarity.total / similarity.windows;
    }

    private static void addSlice(double[] sums, int sign, int first, double[] x, double[] y, IntPredicate fixed) {
        for (int at = 0, node = first; at < sums.length; at += SUMS, node++) {
            sums[at] += sign * x[node];
            sums[at + 1] += sign * y[node];
            sums[at + 2] += sign * (x[node] * x[node] + y[node] * y[node]);
            sums[at + 3] += sign * x[node] * y[node];
            sums[at + 4] += fixed.test(node) ? 0 : sign;
        }
    }

    private void slide(int axis) {
        double[] source = sums[axis - 1];
        double[] sum = sums[axis];
        Arrays.fill(sum, 0);
        int span = WINDOW * sum.length;
        for (int start = 0; start < source.length; start += sum.length) {
            for (int i = 0; i < sum.length; i++) {
                sum[i] += source[start + i] - (start >= span ? source[start - span + i] : 0);
            }
            if (axis < sums.length - 1) {
                if (start + sum.length >= span) {
                    slide(axis + 1);
                }
            } else if (sum[SUMS - 1] == nodes) {
                total += ofWindow(sum);
                windows++;
            }
        }
    }

    private double ofWindow(double[] sum) {
        double brightness = 1e-4 * range * range * nodes;
        double contrast = 9e-4 * range * range * (nodes - 1);
        double squares = (sum[0] * sum[0] + sum[1] * sum[1]) / nodes;
        double product = sum[0] * sum[1] / nodes;
        return (2 * product + brightness)
                * (2 * (sum[3] - product) + contrast)
                / ((squares + brightness) * (sum[2] - squares + contrast));
    }
}
