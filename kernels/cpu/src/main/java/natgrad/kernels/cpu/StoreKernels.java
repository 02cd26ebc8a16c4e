package natgrad.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.fromMemorySegment;
import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;
import static natgrad.kernels.cpu.Simd.LANES;
import static natgrad.kernels.cpu.Simd.LINE;
import static natgrad.kernels.cpu.Simd.ORDER;
import static natgrad.kernels.cpu.Simd.SPECIES;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The pointwise passes between a patch of one column and a store. They run while that patch is in the cache. */
final class StoreKernels {
    private static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);
    private static final VectorSpecies<Short> SHORTS =
            VectorSpecies.of(short.class, VectorShape.forBitSize(LANES * Short.SIZE));

    private final Fields fields;
    private final Store store;

    StoreKernels(Fields fields, Store store) {
        this.fields = fields;
        this.store = store;
    }

    /** Before a step: q = β u⁻ − α u + γ Σu, since the step overwrites u⁻. */
    void begin(Patch patch, long line) {
        long stored = store.offset(line);
        MemorySegment target = store.compressed ? fields.memory : store.memory;
        long first = store.compressed ? fields.offset(fields.scratch, patch) : stored;
        long pitch = store.compressed ? fields.pitch : LINE;
        float decayAlong = fields.scheme.isVolume() ? fields.scheme.along().decay()[patch.slab] : 1;
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            begin(patch, lane, decayAlong, target, first + lane * CELL, pitch);
        }
        if (fields.layers.hasAlong(patch.slab) && fields.layers.hasDown(patch.firstColumn)) {
            for (int row = patch.from; row < patch.to; row++) {
                if (fields.layers.hasAcross(row)) {
                    addFieldSum(patch, row, decayAlong, target, first + (row - patch.from) * pitch);
                }
            }
        }
    }

    private void begin(Patch patch, int lane, float decayAlong, MemorySegment target, long q, long pitch) {
        MemorySegment m = fields.memory;
        float[] decayAcross = fields.scheme.across().decay();
        long toOther = (1 - 2L * patch.current) * fields.plane;
        FloatVector decayDown = fromArray(SPECIES, fields.scheme.down().decay(), patch.depth() + lane);
        FloatVector product = decayDown.mul(broadcast(SPECIES, decayAlong));
        FloatVector either = decayDown.add(broadcast(SPECIES, decayAlong)).sub(product);
        long at = fields.offset(patch.current, patch) + lane * CELL;
        for (int row = patch.from; row < patch.to; row++, at += fields.pitch, q += pitch) {
            FloatVector decay = broadcast(SPECIES, decayAcross[row]);
            fromMemorySegment(SPECIES, m, at + toOther, ORDER)
                    .mul(decay.mul(product))
                    .sub(fromMemorySegment(SPECIES, m, at, ORDER).mul(decay.fma(either, product)))
                    .intoMemorySegment(target, q, ORDER);
        }
    }

    /** Only a volume's corners have this term. Their Σu lacks the present step as yet. */
    private void addFieldSum(Patch patch, int row, float decayAlong, MemorySegment target, long q) {
        float loss = (1 - decayAlong) * (1 - fields.scheme.across().decay()[row]);
        float[] decayDown = fields.scheme.down().decay();
        long at = fields.offset(patch.current, patch.slab, row, patch.depth());

        for (int z = 0; z < COLUMN; z++) {
            long earlier = fields.layers.offset(patch.slab, row, patch.firstColumn, z - z % LANES) + Layers.FIELD_SUM;
            float sum = fields.memory.get(FLOAT, earlier + z % LANES * CELL) + fields.memory.get(FLOAT, at + z * CELL);
            float term = loss * (1 - decayDown[patch.depth() + z]) * sum;
            target.set(FLOAT, q + z * CELL, target.get(FLOAT, q + z * CELL) + term);
        }
    }

    /** After the step: q += u⁺. */
    void finish(int next, Patch patch, long line) {
        long stored = store.offset(line);
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            long at = fields.offset(next, patch) + lane * CELL;
            if (store.compressed) {
                compress(at, (fields.scratch - next) * fields.plane, stored + lane * CELL / 2, patch.rows());
            } else {
                finish(at, stored + lane * CELL, patch.rows());
            }
        }
    }

    private void finish(long at, long q, int rows) {
        MemorySegment m = fields.memory;
        MemorySegment stored = store.memory;
        for (int row = 0; row < rows; row++, at += fields.pitch, q += LINE) {
            fromMemorySegment(SPECIES, m, at, ORDER)
                    .add(fromMemorySegment(SPECIES, stored, q, ORDER))
                    .intoMemorySegment(stored, q, ORDER);
        }
    }

    private void compress(long at, long toScratch, long q, int rows) {
        MemorySegment m = fields.memory;
        MemorySegment stored = store.memory;
        for (int row = 0; row < rows; row++, at += fields.pitch, q += LINE / 2) {
            fromMemorySegment(SPECIES, m, at, ORDER)
                    .add(fromMemorySegment(SPECIES, m, at + toScratch, ORDER))
                    .reinterpretAsInts()
                    .add(1 << (Short.SIZE - 1))
                    .lanewise(VectorOperators.ASHR, Short.SIZE)
                    .convertShape(VectorOperators.I2S, SHORTS, 0)
                    .intoMemorySegment(stored, q, ORDER);
        }
    }

    /** target += factor · q, for two planes. Scattering and imaging are this with the planes swapped. */
    void accumulate(int target, int factor, Patch patch, long line) {
        long stored = store.offset(line);
        long toFactor = (factor - target) * fields.plane;
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            long at = fields.offset(target, patch) + lane * CELL;
            if (store.compressed) {
                accumulateCompressed(at, toFactor, stored + lane * CELL / 2, patch.rows());
            } else {
                accumulate(at, toFactor, stored + lane * CELL, patch.rows());
            }
        }
    }

    private void accumulate(long at, long toFactor, long q, int rows) {
        MemorySegment m = fields.memory;
        MemorySegment stored = store.memory;
        for (int row = 0; row < rows; row++, at += fields.pitch, q += LINE) {
            fromMemorySegment(SPECIES, stored, q, ORDER)
                    .fma(fromMemorySegment(SPECIES, m, at + toFactor, ORDER), fromMemorySegment(SPECIES, m, at, ORDER))
                    .intoMemorySegment(m, at, ORDER);
        }
    }

    private void accumulateCompressed(long at, long toFactor, long q, int rows) {
        MemorySegment m = fields.memory;
        MemorySegment stored = store.memory;
        for (int row = 0; row < rows; row++, at += fields.pitch, q += LINE / 2) {
            ShortVector.fromMemorySegment(SHORTS, stored, q, ORDER)
                    .convertShape(VectorOperators.S2I, INTS, 0)
                    .lanewise(VectorOperators.LSHL, Short.SIZE)
                    .reinterpretAsFloats()
                    .fma(fromMemorySegment(SPECIES, m, at + toFactor, ORDER), fromMemorySegment(SPECIES, m, at, ORDER))
                    .intoMemorySegment(m, at, ORDER);
        }
    }
}
