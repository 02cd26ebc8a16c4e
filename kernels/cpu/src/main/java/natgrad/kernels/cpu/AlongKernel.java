package natgrad.kernels.cpu;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromMemorySegment;
import static natgrad.kernels.cpu.Simd.ORDER;
import static natgrad.kernels.cpu.Simd.SPECIES;
import static natgrad.kernels.cpu.Simd.VECTOR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import natgrad.kernels.AxisScheme;

/** Loaded once for each {@link Along.Variant}. */
final class AlongKernel implements Along {
    private static final long SLAB_PITCH =
            Specialiser.variant(MethodHandles.lookup(), Variant.class).slabPitch();

    /** The four slabs share their loads, which follow the order of the memory and so are prefetched. */
    @Override
    public void differentiate(Fields fields, Patch patch) {
        MemorySegment scratch = patch.scratch;
        MemorySegment m = fields.memory;
        AxisScheme axis = fields.scheme.along();
        FloatVector w0 = broadcast(SPECIES, axis.weight(0));
        FloatVector w1 = broadcast(SPECIES, axis.weight(1));
        FloatVector w2 = broadcast(SPECIES, axis.weight(2));
        FloatVector w3 = broadcast(SPECIES, axis.weight(3));
        FloatVector w4 = broadcast(SPECIES, axis.weight(4));
        long slab = SLAB_PITCH > 0 ? SLAB_PITCH : fields.slabPitch;
        long next = patch.alongSlabPitch;
        int vectors = patch.vectors();
        long toNextRow = fields.pitch - vectors * VECTOR;
        long at = fields.offset(patch.current, patch);
        long to = patch.along();
        for (int row = patch.rows(); row > 0; row--, at += toNextRow) {
            for (int vector = 0; vector < vectors; vector++, at += VECTOR, to += VECTOR) {
                FloatVector before4 = fromMemorySegment(SPECIES, m, at - 4 * slab, ORDER);
                FloatVector before3 = fromMemorySegment(SPECIES, m, at - 3 * slab, ORDER);
                FloatVector before2 = fromMemorySegment(SPECIES, m, at - 2 * slab, ORDER);
                FloatVector before1 = fromMemorySegment(SPECIES, m, at - slab, ORDER);
                FloatVector a = fromMemorySegment(SPECIES, m, at, ORDER);
                FloatVector b = fromMemorySegment(SPECIES, m, at + slab, ORDER);
                FloatVector c = fromMemorySegment(SPECIES, m, at + 2 * slab, ORDER);
                FloatVector d = fromMemorySegment(SPECIES, m, at + 3 * slab, ORDER);
                FloatVector after1 = fromMemorySegment(SPECIES, m, at + 4 * slab, ORDER);
                FloatVector after2 = fromMemorySegment(SPECIES, m, at + 5 * slab, ORDER);
                FloatVector after3 = fromMemorySegment(SPECIES, m, at + 6 * slab, ORDER);
                FloatVector after4 = fromMemorySegment(SPECIES, m, at + 7 * slab, ORDER);
                before4.add(after1)
                        .fma(
                                w4,
                                before3.add(d)
                                        .fma(
                                                w3,
                                                before2.add(c)
                                                        .fma(w2, before1.add(b).fma(w1, a.mul(w0)))))
                        .intoMemorySegment(scratch, to, ORDER);
                before3.add(after2)
                        .fma(
                                w4,
                                before2.add(after1)
                                        .fma(w3, before1.add(d).fma(w2, a.add(c).fma(w1, b.mul(w0)))))
                        .intoMemorySegment(scratch, to + next, ORDER);
                before2.add(after3)
                        .fma(
                                w4,
                                before1.add(after2)
                                        .fma(w3, a.add(after1).fma(w2, b.add(d).fma(w1, c.mul(w0)))))
                        .intoMemorySegment(scratch, to + 2 * next, ORDER);
                before1.add(after4)
                        .fma(
                                w4,
                                a.add(after3)
                                        .fma(
                                                w3,
                                                b.add(after2)
                                                        .fma(w2, c.add(after1).fma(w1, d.mul(w0)))))
                        .intoMemorySegment(scratch, to + 3 * next, ORDER);
            }
        }
    }

    @Override
    public void addFluxes(Fields fields, Patch patch, int layer) {
        MemorySegment scratch = patch.scratch;
        MemorySegment m = fields.memory;
        AxisScheme axis = fields.scheme.along();
        float gainLeft = axis.edgeGain()[patch.slab];
        float gainRight = axis.edgeGain()[patch.slab + 1];
        FloatVector driveLeft = broadcast(SPECIES, gainLeft * axis.edgeWeight());
        FloatVector driveRight = broadcast(SPECIES, gainRight * axis.edgeWeight());
        FloatVector keepLeft = broadcast(SPECIES, 1 - 2 * gainLeft);
        FloatVector keepRight = broadcast(SPECIES, 1 - 2 * gainRight);
        int vectors = patch.vectors();
        long layerVector = Layers.variables(layer) * VECTOR;
        long toNextRow = fields.pitch - vectors * VECTOR;
        long toNextAlong = patch.alongPitch - vectors * VECTOR;
        long toNextFlux = fields.layers.pitch(patch) - vectors * layerVector;
        long at = fields.offset(patch.current, patch);
        long flux = fields.layers.offset(patch, 0) + Layers.fluxes(layer, Layers.ALONG);
        long to = patch.along();
        long slab = SLAB_PITCH > 0 ? SLAB_PITCH : fields.slabPitch;
        for (int row = patch.rows(); row > 0; row--, at += toNextRow, to += toNextAlong, flux += toNextFlux) {
            for (int vector = 0; vector < vectors; vector++, at += VECTOR, to += VECTOR, flux += layerVector) {
                FloatVector u = fromMemorySegment(SPECIES, m, at, ORDER);
                FloatVector left =
                        u.sub(fromMemorySegment(SPECIES, m, at - slab, ORDER)).mul(driveLeft);
                FloatVector right =
                        u.sub(fromMemorySegment(SPECIES, m, at + slab, ORDER)).mul(driveRight);
                FloatVector leftFlux =
                        fromMemorySegment(SPECIES, m, flux, ORDER).add(left);
                FloatVector rightFlux =
                        fromMemorySegment(SPECIES, m, flux + VECTOR, ORDER).add(right);
                leftFlux.fma(keepLeft, left).intoMemorySegment(m, flux, ORDER);
                rightFlux.fma(keepRight, right).intoMemorySegment(m, flux + VECTOR, ORDER);
                fromMemorySegment(SPECIES, scratch, to, ORDER)
                        .add(leftFlux.add(rightFlux))
                        .intoMemorySegment(scratch, to, ORDER);
            }
        }
    }
}
