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
        for (int node = smooth.length - 1; node >= 0; node--) {
            smooth[node] = water.test(node) && (node + 1) % depths != 0 ? smooth[node + 1] : 1 / velocity[node];
        }
        for (int axis = 0; axis < axes.size(); axis++) {
            int size = axes.get(axis).size();
            int stride = Axis.nodes(axes.subList(axis + 1, axes.size()));
            double[] weights = gaussian(length / axes.get(axis).spacing());
            IntStream.range(0, smooth.length / size)
                    .parallel()
                    .forEach(line ->
                            convolve(smooth, line / stride * stride * size + line % stride, stride, size, weights));
        }
        Arrays.setAll(smooth, node -> water.test(node) ? velocity[node] : 1 / smooth[node]);
        return smooth;
    }

    private static double[] gaussian(double nodes) {
        int radius = (int) Math.round(REACH * nodes);
        double[] weights = Vectors.of(2 * radius + 1, i -> Math.exp(-Math.pow((i - radius) / nodes, 2) / 2));
        return Vectors.scale(1 / Vectors.sum(weights, 0, weights.length), weights);
    }

    private static void convolve(double[] values, int first, int stride, int size, double[] weights) {
        int radius = weights.length / 2;
        double[] padded = new double[size + 2 * radius];
        for (int i = 0; i < padded.length; i++) {
            padded[i] = values[first + stride * Math.clamp(i - radius, 0, size - 1)];
        }
        double[] sums = new double[size];
        for (int shift = 0; shift < weights.length; shift++) {
            for (int i = 0; i < size; i++) {
                sums[i] += weights[shift] * padded[i + shift];
            }
        }
        for (int i = 0; i < size; i++) {
            values[first + stride * i] = sums[i];
        }
    }
}
