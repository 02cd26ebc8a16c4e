package natgrad.kernels.tornado;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** Bulk copies between Java arrays and the host side of TornadoVM's. */
final class Segments {
    private Segments() {}

    static void put(float[] values, FloatArray target, long at) {
        MemorySegment.copy(values, 0, target.getSegment(), ValueLayout.JAVA_FLOAT, at * Float.BYTES, values.length);
    }

    static void put(int[] values, IntArray target, long at) {
        MemorySegment.copy(values, 0, target.getSegment(), ValueLayout.JAVA_INT, at * Integer.BYTES, values.length);
    }

    static float[] get(FloatArray source, long at, int length) {
        return source.getSegment()
                .asSlice(at * Float.BYTES, (long) length * Float.BYTES)
                .toArray(ValueLayout.JAVA_FLOAT);
    }
}
