package natgrad.kernels.tornado;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.MemorySegment;
import natgrad.kernels.WorkerPool;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Bulk copies between Java arrays and the host side of TornadoVM's. Those that scale are shared among the cores. */
final class Segments {
    private Segments() {}

    static void put(float[] values, FloatArray target, long at) {
        MemorySegment.copy(values, 0, target.getSegment(), JAVA_FLOAT, at * Float.BYTES, values.length);
    }

    static void put(int[] values, IntArray target, long at) {
        MemorySegment.copy(values, 0, target.getSegment(), JAVA_INT, at * Integer.BYTES, values.length);
    }

    static void put(float[] values, FloatArray target, long at, double scale) {
        MemorySegment segment = target.getSegment().asSlice(at * Float.BYTES);
        WorkerPool.forRanges(values.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                segment.setAtIndex(JAVA_FLOAT, i, (float) (scale * values[i]));
            }
        });
    }

    static float[] get(FloatArray source, long at, int length, double scale) {
        MemorySegment segment = source.getSegment().asSlice(at * Float.BYTES);
        float[] values = new float[length];
        WorkerPool.forRanges(length, (from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = (float) (scale * segment.getAtIndex(JAVA_FLOAT, i));
            }
        });
        return values;
    }
}
