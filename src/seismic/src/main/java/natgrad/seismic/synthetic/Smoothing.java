package natgrad.seismic.synthetic;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;

/** A smooth start from a detailed model. It averages slowness, which keeps travel times. */
public final class Smoothing {
    /** The Gaussian ends at this many standard deviations. */
    private static final double REACH = 4;

    /** Lines go side by side, which reads memory in order and lets the compiler use vectors. */
    private static final int LINES = 256;

    private Smoothing() {}

    /**
     * Beyond its edges the model goes on unchanged, and so does the ground up into the water.
     *
     * @param length the Gaussian's standard deviation, in metres
     * @param water the nodes at the top of each column that keep their velocity
     */
    public static double[] of(Domain domain, double[] velocity, double length, IntPredicate water) {
        List<Axis> axes = domain.axes();
        double longest = axes.stream()
                .mapToDouble(axis -> axis.last() - axis.origin())
                .max()
                .orElseThrow();
        if (!(length > 0 && length <= longest)) {
            throw new InputException(
                    "A smoothing of %,.1f m must be above zero, and within the model's length of %,.1f m.",
                    length, longest);
        }
        int depths = domain.depth().size();
        double[] smooth = new double[velocity.length];
        IntStream.range(0, smooth.length / depths).parallel().forEach(column -> {
            int last = (column + 1) * depths - 1;
            for (int node = last; node >= column * depths; node--) {
                smooth[node] = node < last && water.test(node) ? smooth[node + 1] : 1 / velocity[node];
            }
        });
        for (int axis = 0; axis < axes.size(); axis++) {
            int size = axes.get(axis).size();
            int stride = Axis.nodes(axes.subList(axis + 1, axes.size()));
            int lines = smooth.length / size;
            double[] weights = gaussian(length / axes.get(axis).spacing());
            IntStream.range(0, Math.ceilDiv(lines, LINES)).parallel().forEach(block -> {
                int[] firsts = IntStream.range(block * LINES, Math.min(lines, (block + 1) * LINES))
                        .map(line -> line / stride * stride * size + line % stride)
                        .toArray();
                convolve(smooth, firsts, stride, size, weights);
            });
        }
        Arrays.parallelSetAll(smooth, node -> water.test(node) ? velocity[node] : 1 / smooth[node]);
        return smooth;
    }

    private static double[] gaussian(double nodes) {
        int radius = (int) Math.round(REACH * nodes);
        double[] weights = Vectors.of(2 * radius + 1, i -> Math.exp(-Math.pow((i - radius) / nodes, 2) / 2));
        return Vectors.scale(1 / Vectors.sum(weights, 0, weights.length), weights);
    }

    /** Convolves the lines that begin at these nodes. */
    private static void convolve(double[] values, int[] firsts, int stride, int size, double[] weights) {
        double[][] rows = new double[size][firsts.length];
        for (int i = 0; i < size; i++) {
            for (int line = 0; line < firsts.length; line++) {
                rows[i][line] = values[firsts[line] + stride * i];
            }
        }
        double[] sums = new double[firsts.length];
        for (int i = 0; i < size; i++) {
            Arrays.fill(sums, 0);
            for (int shift = 0; shift < weights.length; shift++) {
                add(sums, weights[shift], rows[Math.clamp(i + shift - weights.length / 2, 0, size - 1)]);
            }
            for (int line = 0; line < firsts.length; line++) {
                values[firsts[line] + stride * i] = sums[line];
            }
        }
    }

    private static void add(double[] sums, double weight, double[] row) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * row[i];
        }
    }
}
