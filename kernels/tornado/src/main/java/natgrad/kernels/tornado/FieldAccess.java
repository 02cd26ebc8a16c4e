package natgrad.kernels.tornado;

import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * Reads and writes a wavefield at a cell plus a constant offset. Given {@code array.get(at + offset)}, the compiler works
 * out a 64-bit address for each of a stencil's points, which triples its instructions. Given the two apart, it works out
 * one address and puts the offsets into the loads.
 */
final class FieldAccess {
    private static final int HEADER = (int) TornadoNativeArray.ARRAY_HEADER / Float.BYTES;

    private FieldAccess() {}

    static float get(TornadoMemorySegment field, int at, int offset, int fold) {
        return field.getFloatAtIndex(at + (1 - fold) * offset, HEADER + fold * offset);
    }

    static void set(TornadoMemorySegment field, int at, int offset, float value) {
        field.setAtIndex(at, value, HEADER + offset);
    }
}
