package natgrad.kernels.tornado;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.Arrays;
import natgrad.kernels.SparseRows;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * Sparse matrices on the device: one for each shot, or one that all share.
 *
 * @param structure for each matrix, its row starts and then its column indexes
 */
record DeviceMatrix(IntArray structure, FloatArray values, int rows, int entries, boolean shared) {
    /** An array seen as a matrix for each shot, by its strides. */
    record View(FloatArray array, long perShot, int row, int item) {}

    static DeviceMatrix shared(Graphs graphs, SparseRows matrix) {
        int entries = Math.max(1, matrix.entries());
        DeviceMatrix result = new DeviceMatrix(
                graphs.constant(new IntArray(matrix.rows() + 1 + entries)),
                graphs.constant(new FloatArray(entries)),
                matrix.rows(),
                entries,
                true);
        result.set(0, matrix);
        return result;
    }

    static DeviceMatrix perShot(Graphs graphs, int rows, int entries, int shots) {
        return new DeviceMatrix(
                graphs.ints(shots * (rows + 1 + entries)), graphs.floats(shots * entries), rows, entries, false);
    }

    /** The staging twin that each run of these graphs uploads. */
    DeviceMatrix uploadedBy(Graphs.Graph ints, Graphs.Graph floats) {
        return new DeviceMatrix(ints.upload(structure), floats.upload(values), rows, entries, shared);
    }

    /** Writes a matrix on the host. Rows beyond its own are empty. */
    void set(int shot, SparseRows matrix) {
        int[] start = Arrays.copyOf(matrix.start(), rows + 1);
        Arrays.fill(start, matrix.rows(), rows + 1, matrix.entries());
        long at = (long) shot * (rows + 1 + entries);
        Segments.put(start, structure, at);
        Segments.put(matrix.index(), structure, at + rows + 1);
        Segments.put(matrix.value(), values, (long) shot * entries);
    }

    void multiply(Graphs graphs, Graphs.Graph graph, int items, View in, View out) {
        graph.add(createPackage(
                graph.overEachShot((long) items * rows),
                ArrayKernels::multiply,
                graphs.context,
                graphs.control,
                structure,
                values,
                in.array,
                out.array,
                graph.sizes(
                        items,
                        rows,
                        shared ? 0 : rows + 1 + entries,
                        shared ? 0 : entries,
                        (int) in.perShot,
                        in.row,
                        in.item,
                        (int) out.perShot,
                        out.row,
                        out.item)));
    }
}
