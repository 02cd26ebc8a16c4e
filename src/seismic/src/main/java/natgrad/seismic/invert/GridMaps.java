package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.kernels.SparseRows;
import natgrad.seismic.Floats;

/** Separable averages between grids of one extent. */
final class GridMaps {
    /** A blur of more nodes than this is sampled and interpolated, so that its cost does not grow with its width. */
    private static final int MOST_EXACT_NODES = 1 << 19;

    private static final int SAMPLES_PER_HALF_WIDTH = 6;

    private GridMaps() {}

    /** The same extent in cells of at most this size. */
    static Axis coarsened(Axis axis, double spacing) {
        double extent = axis.last() - axis.origin();
        int cells = (int) Math.ceil(extent / spacing - 1e-9);
        return new Axis(cells + 1, extent / cells, axis.origin());
    }

    /** An average from a grid onto itself. */
    static LinearOperator blur(List<Axis> axes, IntToDoubleFunction halfWidth) {
        if (Axis.nodes(axes) <= MOST_EXACT_NODES) {
            return average(axes, axes, halfWidth);
        }
        List<Axis> samples = IntStream.range(0, axes.size())
                .mapToObj(index -> {
                    Axis axis = axes.get(index);
                    double spacing = halfWidth.applyAsDouble(index) / SAMPLES_PER_HALF_WIDTH;
                    return spacing > axis.spacing() && axis.size() > 1 ? coarsened(axis, spacing) : axis;
                })
                .toList();
        return average(samples, axes, _ -> 0).times(average(axes, samples, halfWidth));
    }

    /** Each node of the target takes the mean of the source's nodes under a hat of the given half-width on each axis. */
    static LinearOperator average(List<Axis> from, List<Axis> to, IntToDoubleFunction halfWidth) {
        return IntStream.range(0, from.size())
                .mapToObj(axis -> {
                    SparseRows hats = hats(from.get(axis), to.get(axis), halfWidth.applyAsDouble(axis));
                    SparseRows transposed = hats.transpose();
                    int outer = Axis.nodes(to.subList(0, axis));
                    int inner = Axis.nodes(from.subList(axis + 1, from.size()));
                    return LinearOperator.of(
                            outer * hats.rows() * inner,
                            outer * hats.columns() * inner,
                            x -> apply(hats, x, inner),
                            y -> apply(transposed, y, inner));
                })
                .reduce((earlier, later) -> later.times(earlier))
                .orElseThrow();
    }

    private static SparseRows hats(Axis from, Axis to, double halfWidth) {
        int[] start = new int[to.size() + 1];
        IntStream.Builder index = IntStream.builder();
        DoubleStream.Builder value = DoubleStream.builder();
        double reach = Math.max(1, halfWidth / from.spacing());
        for (int row = 0; row < to.size(); row++) {
            double centre = from.index(to.position(row));
            int first = Math.max(0, (int) Math.ceil(centre - reach));
            int end = Math.min(from.size(), (int) (centre + reach) + 1);
            double[] weights = Vectors.of(end - first, i -> Math.max(0, reach - Math.abs(first + i - centre)));
            IntStream.range(first, end).forEach(index);
            Arrays.stream(Vectors.scale(1 / Vectors.sum(weights, 0, weights.length), weights))
                    .forEach(value);
            start[row + 1] = start[row] + end - first;
        }
        return new SparseRows(
                from.size(),
                start,
                index.build().toArray(),
                Floats.narrow(value.build().toArray(), 1));
    }

    private static double[] apply(SparseRows matrix, double[] x, int inner) {
        int outer = x.length / (matrix.columns() * inner);
        double[] y = new double[outer * matrix.rows() * inner];
        for (int block = 0; block < outer; block++) {
            for (int row = 0; row < matrix.rows(); row++) {
                int target = (block * matrix.rows() + row) * inner;
                for (int entry = matrix.start()[row]; entry < matrix.start()[row + 1]; entry++) {
                    int source = (block * matrix.columns() + matrix.index()[entry]) * inner;
                    double weight = matrix.value()[entry];
                    for (int i = 0; i < inner; i++) {
                        y[target + i] += weight * x[source + i];
                    }
                }
            }
        }
        return y;
    }
}
