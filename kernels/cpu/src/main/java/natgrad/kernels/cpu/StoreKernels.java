package natgrad.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.fromMemorySegment;
import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.LANES;
import static natgrad.kernels.cpu.Simd.LINE;
import static natgrad.kernels.cpu.Simd.ORDER;
import static natgrad.kernels.cpu.Simd.SPECIES;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

/** The pointwise passes between a span of one column and a store. They run while that span is in the cache. */
final class StoreKernels {
    private StoreKernels() {}

    /** Before a step: q = ρx ρz u⁻ − (ρx + ρz) u, since the step overwrites u⁻. */
    static void begin(Fields fields, int current, int column, int from, int to, MemorySegment store, long stored) {
        MemorySegment m = fields.memory;
        float[] decayX = fields.scheme.across().decay();
        long toOther = (1 - 2L * current) * fields.plane;
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            FloatVector decayZ = fromArray(SPECIES, fields.scheme.down().decay(), column * COLUMN + lane);
            long at = fields.offset(current, from, column * COLUMN + lane);
            long q = stored + lane * CELL;
            for (int row = from; row < to; row++, at += fields.pitch, q += LINE) {
                FloatVector decay = broadcast(SPECIES, decayX[row]);
                fromMemorySegment(SPECIES, m, at + toOther, ORDER)
                        .mul(decay.mul(decayZ))
                        .sub(fromMemorySegment(SPECIES, m, at, ORDER).mul(decay.add(decayZ)))
                        .intoMemorySegment(store, q, ORDER);
            }
        }
    }

    /** After the step: q += u⁺. */
    static void finish(Fields fields, int next, int column, int from, int to, MemorySegment store, long stored) {
        MemorySegment m = fields.memory;
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            long at = fields.offset(next, from, column * COLUMN + lane);
            long q = stored + lane * CELL;
            for (int row = from; row < to; row++, at += fields.pitch, q += LINE) {
                fromMemorySegment(SPECIES, m, at, ORDER)
                        .add(fromMemorySegment(SPECIES, store, q, ORDER))
                        .intoMemorySegment(store, q, ORDER);
            }
        }
    }

    /** target += factor · q, for two planes. Scattering and imaging are this with the planes swapped. */
    static void accumulate(
            Fields fields, int target, int factor, int column, int from, int to, MemorySegment store, long stored) {
        MemorySegment m = fields.memory;
        long toFactor = (factor - target) * fields.plane;
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            long at = fields.offset(target, from, column * COLUMN + lane);
            long q = stored + lane * CELL;
            for (int row = from; row < to; row++, at += fields.pitch, q += LINE) {
                fromMemorySegment(SPECIES, store, q, ORDER)
                        .fma(
                                fromMemorySegment(SPECIES, m, at + toFactor, ORDER),
                                fromMemorySegment(SPECIES, m, at, ORDER))
                        .intoMemorySegment(m, at, ORDER);
            }
        }
    }
}
