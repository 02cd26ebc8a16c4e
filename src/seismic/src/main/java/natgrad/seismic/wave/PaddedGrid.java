package natgrad.seismic.wave;

import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.Scheme.LAYER;

import java.util.Arrays;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Domain;

/** A domain inside its absorbing layers. Each added cell repeats the nearest node of the model. */
final class PaddedGrid {
    /** The most cells, which keeps every index within an {@code int}. */
    private static final long MOST_CELLS = 1 << 29;

    final Domain domain;
    final int[] shape;
    final int cells;

    /** The length that the scheme takes as its unit. */
    final double unit;

    private final int[] nodeOfRow;

    PaddedGrid(Domain domain) {
        this.domain = domain;
        this.shape =
                domain.axes().stream().mapToInt(axis -> axis.size() + 2 * LAYER).toArray();
        shape[shape.length - 1] = Math.ceilDiv(depth(), COLUMN) * COLUMN;
        double count = Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
        if (count > MOST_CELLS) {
            throw new InputException("The grid has %,.0f cells with its layers; the limit is %,d.", count, MOST_CELLS);
        }
        this.cells = (int) count;
        this.unit = domain.axes().stream().mapToDouble(Axis::spacing).min().orElseThrow();
        this.nodeOfRow = IntStream.range(0, rows()).map(this::firstNode).toArray();
    }

    private int firstNode(int row) {
        int node = 0;
        for (int axis = 0; axis < shape.length - 1; axis++) {
            int size = domain.axes().get(axis).size();
            node = node * size + Math.clamp(index(row * depth(), axis) - LAYER, 0, size - 1);
        }
        return node * domain.depth().size();
    }

    int depth() {
        return shape[shape.length - 1];
    }

    int rows() {
        return cells / depth();
    }

    int stride(int axis) {
        return axis == shape.length - 1 ? 1 : shape[axis + 1] * stride(axis + 1);
    }

    int index(int cell, int axis) {
        return cell / stride(axis) % shape[axis];
    }

    /** The model's value at each cell, times that cell's weight. */
    float[] extend(double[] model, float[] weights) {
        float[] field = new float[cells];
        int depth = depth();
        int last = domain.depth().size() - 1;
        for (int row = 0, cell = 0; row < nodeOfRow.length; row++) {
            for (int z = 0; z < depth; z++, cell++) {
                field[cell] = weights[cell] * (float) model[nodeOfRow[row] + Math.max(0, Math.min(last, z - LAYER))];
            }
        }
        return field;
    }

    float[] extend(double[] model) {
        float[] ones = new float[cells];
        Arrays.fill(ones, 1);
        return extend(model, ones);
    }

    /** Adds the transpose of {@link #extend}, scaled, to a model: each layer folds back onto its edge. */
    void fold(float[] field, float[] weights, double scale, double[] model) {
        int depth = depth();
        int last = domain.depth().size() - 1;
        for (int row = 0, cell = 0; row < nodeOfRow.length; row++) {
            for (int z = 0; z < depth; z++, cell++) {
                model[nodeOfRow[row] + Math.max(0, Math.min(last, z - LAYER))] += scale * (weights[cell] * field[cell]);
            }
        }
    }
}
