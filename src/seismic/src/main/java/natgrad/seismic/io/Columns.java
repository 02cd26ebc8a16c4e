package natgrad.seismic.io;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A trace file as an array whose last axis is the samples.
 *
 * @param traces the trace that holds each column of the array
 */
record Columns(TraceFile file, int[] shape, IntUnaryOperator traces) {
    /** [trace, sample], or a cube. Any shape that is given must be the result's. */
    static Columns of(TraceFile file, int @Nullable [] shape, boolean cube) {
        Columns columns = cube
                ? Cube.in(file)
                        .map(grid -> new Columns(file, grid.shape(), grid::trace))
                        .orElseGet(() -> unnumbered(file, shape))
                : inOrder(file, new int[] {file.traces(), file.samples()});
        ModelFile.requireShape(file.path(), columns.shape, shape);
        return columns;
    }

    private static Columns unnumbered(TraceFile file, int @Nullable [] shape) {
        if (shape == null) {
            throw file.refusal(
                    "its traces have no inline and crossline numbers. Set the header bytes of inline and crossline, or give the shape to take the traces in order.");
        }
        if (shape.length != 3 || shape[2] != file.samples() || (long) shape[0] * shape[1] != file.traces()) {
            throw file.refusal(
                    "its %,d traces of %,d samples are not a cube of shape %s.",
                    file.traces(), file.samples(), Arrays.toString(shape));
        }
        return inOrder(file, shape.clone());
    }

    private static Columns inOrder(TraceFile file, int[] shape) {
        return new Columns(file, shape, IntUnaryOperator.identity());
    }

    NdArray read() {
        float[] values = NdArray.allocate(file.path(), NdArray.count(shape));
        read(0, file.traces(), values, true);
        return new NdArray(shape, values);
    }

    /** Passes on all the values in C order, some whole columns at a time. With {@code finite}, NaN is refused. */
    void forEachBlock(boolean finite, Consumer<float[]> consumer) {
        for (int done = 0; done < file.traces(); ) {
            int count = Math.min(file.tracesInBlock(), file.traces() - done);
            float[] values = NdArray.allocate(file.path(), (long) count * file.samples());
            read(done, count, values, finite);
            consumer.accept(values);
            done += count;
        }
    }

    /** Columns that lie side by side in the file are read together. */
    private void read(int first, int count, float[] values, boolean finite) {
        for (int done = 0; done < count; ) {
            int trace = traces.applyAsInt(first + done);
            int run = 1;
            while (done + run < count && traces.applyAsInt(first + done + run) == trace + run) {
                run++;
            }
            file.read(trace, run, values, done * file.samples(), finite);
            done += run;
        }
    }

    /** The column that each trace holds. */
    int[] ofTraces() {
        int[] columns = new int[file.traces()];
        for (int column = 0; column < columns.length; column++) {
            columns[traces.applyAsInt(column)] = column;
        }
        return columns;
    }
}
