package natgrad.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.fromMemorySegment;
import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.Scheme.LAYER;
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

/** The pointwise passes between a span of one column and a store. They run while that span is in the cache. */
final class StoreKernels {
    private static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);
    private static final VectorSpecies<Short> SHORTS =
            VectorSpecies.of(short.class, VectorShape.forBitSize(LANES * Short.SIZE));

    private final Fields fields;
    private final Store store;

    /** Some rows of one column, and where the first lies in the store. */
    record Span(int slab, int column, int from, int to, long stored) {}

    StoreKernels(Fields fields, Store store) {
        this.fields = fields;
        this.store = store;
    }

    private long start(int plane, Span span) {
        return fields.offset(plane, span.slab, span.from, span.column * COLUMN);
    }

    /** Before a step: q = β u⁻ − α u + γ Σu, since the step overwrites u⁻. */
    void begin(int current, Span span) {
        MemorySegment target = store.compressed ? fields.memory : store.memory;
        long first = store.compressed ? start(fields.scratch, span) : span.stored;
        long pitch = store.compressed ? fields.pitch : LINE;
        float decayAlong = fields.scheme.isVolume() ? fields.scheme.along().decay()[span.slab] : 1;
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            begin(current, span, lane, decayAlong, target, first + lane * CELL, pitch);
        }
        if ((fields.layers.of(span.slab, span.column) | Layers.ACROSS) == Layers.ALL) {
            for (int row = span.from; row < span.to; row++) {
                if (row < LAYER || row >= fields.rows - LAYER) {
                    addFieldSum(current, span, row, decayAlong, target, first + (row - span.from) * pitch);
                }
            }
        }
    }

    private void begin(int current, Span span, int lane, float decayAlong, MemorySegment target, long q, long pitch) {
        MemorySegment m = fields.memory;
        float[] decayAcross = fields.scheme.across().decay();
        long toOther = (1 - 2L * current) * fields.plane;
        FloatVector decayDown = fromArray(SPECIES, fields.scheme.down().decay(), span.column * COLUMN + lane);
        FloatVector product = decayDown.mul(broadcast(SPECIES, decayAlong));
        FloatVector either = decayDown.add(broadcast(SPECIES, decayAlong)).sub(product);
        long at = start(current, span) + lane * CELL;
        for (int row = span.from; row < span.to; row++, at += fields.pitch, q += pitch) {
            FloatVector decay = broadcast(SPECIES, decayAcross[row]);
            fromMemorySegment(SPECIES, m, at + toOther, ORDER)
                    .mul(decay.mul(product))
                    .sub(fromMemorySegment(SPECIES, m, at, ORDER).mul(decay.fma(either, product)))
                    .intoMemorySegment(target, q, ORDER);
        }
    }

    /** Only a volume's corners have this term. Their last memory variable is the sum of the earlier steps. */
    private void addFieldSum(int current, Span span, int row, float decayAlong, MemorySegment target, long q) {
        float loss = (1 - decayAlong) * (1 - fields.scheme.across().decay()[row]);
        float[] decayDown = fields.scheme.down().decay();
        long at = fields.offset(current, span.slab, row, span.column * COLUMN);
        long earlier = fields.layers.offset(span.slab, span.column, row + 1) - LINE;
        for (int z = 0; z < COLUMN; z++) {
            float sum = fields.memory.get(FLOAT, earlier + z * CELL) + fields.memory.get(FLOAT, at + z * CELL);
            float term = loss * (1 - decayDown[span.column * COLUMN + z]) * sum;
            target.set(FLOAT, q + z * CELL, target.get(FLOAT, q + z * CELL) + term);
        }
    }

    /** After the step: q += u⁺. */
    void finish(int next, Span span) {
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            long at = start(next, span) + lane * CELL;
            if (store.compressed) {
                compress(
                        at,
                        (fields.scratch - next) * fields.plane,
                        span.stored + lane * Short.BYTES,
                        span.to - span.from);
            } else {
                finish(at, span.stored + lane * CELL, span.to - span.from);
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
    void accumulate(int target, int factor, Span span) {
        long toFactor = (factor - target) * fields.plane;
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            long at = start(target, span) + lane * CELL;
            if (store.compressed) {
                accumulateCompressed(at, toFactor, span.stored + lane * Short.BYTES, span.to - span.from);
            } else {
                accumulate(at, toFactor, span.stored + lane * CELL, span.to - span.from);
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
