package natgrad.seismic.engine;

import static natgrad.kernels.Scheme.COLUMN;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;

/** A domain inside its absorbing layers. Each added cell repeats the nearest node of the model. */
final class PaddedGrid {
    /** The most cells, which keeps every index within an {@code int}. */
    private static final long MOST_CELLS = 3 << 29;

    /** Rows that one core takes at a time. */
    private static final int BLOCK = 256;

    final Domain domain;

    /** The thickness in cells of the layers along each axis. The model's first node has that index. */
    final List<Integer> layers;

    final int[] shape;
    final int cells;

    /** The length that the scheme takes as its unit. */
    final double unit;

    private final int[] topNodes;
    private final int[] levels;

    /** A weight for each cell: that of its row times that of its depth. */
    record Weights(float[] rows, float[] depths) {
        /** With zeros left as they are. */
        Weights inverse() {
            return new Weights(inverse(rows), inverse(depths));
        }

        private static float[] inverse(float[] x) {
            return Floats.of(x.length, i -> x[i] == 0 ? 0 : 1 / x[i]);
        }
    }

    PaddedGrid(Domain domain, List<Integer> layers) {
        this.domain = domain;
        this.layers = layers;
        this.shape = IntStream.range(0, layers.size())
                .map(axis -> domain.axes().get(axis).size() + 2 * layers.get(axis))
                .toArray();
        shape[shape.length - 1] = Math.ceilDiv(depth(), COLUMN) * COLUMN;
        double count = Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
        if (count > MOST_CELLS) {
            throw new InputException("The grid has %,.0f cells with its layers; the limit is %,d.", count, MOST_CELLS);
        }
        this.cells = (int) count;
        this.unit = domain.axes().stream().mapToDouble(Axis::spacing).min().orElseThrow();
        this.topNodes = IntStream.range(0, rows()).map(this::firstNode).toArray();
        this.levels = IntStream.range(0, depth())
                .map(z -> Math.clamp(z - layers.getLast(), 0, domain.depth().size() - 1))
                .toArray();
    }

    private int firstNode(int row) {
        int node = 0;
        for (int axis = 0; axis < shape.length - 1; axis++) {
            int size = domain.axes().get(axis).size();
            node = node * size + Math.clamp(index(row * depth(), axis) - layers.get(axis), 0, size - 1);
        }
        return node * domain.depth().size();
    }

    int depth() {
        return shape[shape.length - 1];
    }

    /** Of all slabs. */
    int rows() {
        return cells / depth();
    }

    int stride(int axis) {
        return axis == shape.length - 1 ? 1 : shape[axis + 1] * stride(axis + 1);
    }

    int index(int cell, int axis) {
        return cell / stride(axis) % shape[axis];
    }

    /** The shallowest node that a row repeats. */
    int topNode(int row) {
        return topNodes[row];
    }

    /** The model's depth index that a cell's repeats. */
    int level(int z) {
        return levels[z];
    }

    void forEachRow(IntConsumer action) {
        WorkerPool.forEach(Math.ceilDiv(rows(), BLOCK), block -> {
            for (int row = block * BLOCK; row < Math.min(rows(), (block + 1) * BLOCK); row++) {
                action.accept(row);
            }
        });
    }

    /** The model's value at each cell, times that cell's weight. */
    float[] extend(IntToDoubleFunction model, Weights weights) {
        float[] field = new float[cells];
        forEachRow(row -> {
            for (int z = 0; z < levels.length; z++) {
                field[row * levels.length + z] =
                        weights.rows[row] * weights.depths[z] * (float) model.applyAsDouble(topNodes[row] + levels[z]);
            }
        });
        return field;
    }

    float[] extend(IntToDoubleFunction model) {
        return extend(model, new Weights(Floats.of(rows(), _ -> 1), Floats.of(depth(), _ -> 1)));
    }

    /** Adds the transpose of {@link #extend}, scaled, to a model: each layer folds back onto its edge. */
    void fold(float[] field, Weights weights, double scale, double[] model) {
        int nodes = domain.axes().getFirst().size();
        int rowsPerNode = rows() / shape[0];
        int step = Math.ceilDiv(BLOCK, rowsPerNode);
        // A core takes whole nodes of the first axis, with the layer beside them, so no two add to one entry.
        WorkerPool.forEach(Math.ceilDiv(nodes, step), part -> {
            int from = part == 0 ? 0 : layers.getFirst() + part * step;
            int to = (part + 1) * step >= nodes ? shape[0] : layers.getFirst() + (part + 1) * step;
            for (int row = from * rowsPerNode; row < to * rowsPerNode; row++) {
                for (int z = 0, cell = row * levels.length; z < levels.length; z++, cell++) {
                    model[topNodes[row] + levels[z]] += scale * (weights.rows[row] * weights.depths[z] * field[cell]);
                }
            }
        });
    }
}
