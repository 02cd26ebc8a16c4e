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
import natgrad.kernels.Scheme;

/** Ends the step where layers meet, from the derivatives in the scratch. This is {@link Scheme} with no term left out. */
final class EdgeKernel {
    private EdgeKernel() {}

    static void finish(Fields fields, Patch patch) {
        for (int lane = 0; lane < COLUMN; lane += LANES) {
            march(fields, patch, lane);
        }
    }

    private static void march(Fields fields, Patch patch, int lane) {
        MemorySegment scratch = patch.scratch;
        MemorySegment m = fields.memory;
        Scheme scheme = fields.scheme;
        float[] dampingX = scheme.across().damping();
        float[] decayX = scheme.across().decay();
        float decayW = scheme.isVolume() ? scheme.along().decay()[patch.slab] : 1;
        FloatVector aw = broadcast(SPECIES, scheme.isVolume() ? scheme.along().damping()[patch.slab] : 0);
        FloatVector az = fromArray(SPECIES, scheme.down().damping(), patch.depth() + lane);
        FloatVector decayZ = fromArray(SPECIES, scheme.down().decay(), patch.depth() + lane);
        long toOther = (1 - 2L * patch.current) * fields.plane;
        long toMedium = (Fields.MEDIUM - patch.current) * fields.plane;
        long at = fields.offset(patch.current, patch) + lane * CELL;
        long layer = fields.layers.offset(patch, lane);
        long layerPitch = fields.layers.pitch(patch);
        long along = patch.along() + lane * CELL;
        long line = lane * CELL;
        for (int row = patch.from;
                row < patch.to;
                row++, at += fields.pitch, layer += layerPitch, along += patch.alongPitch, line += LINE) {
            FloatVector dww = fromMemorySegment(SPECIES, scratch, along, ORDER);
            FloatVector dxx = fromMemorySegment(SPECIES, scratch, Patch.ACROSS + line, ORDER);
            FloatVector dzz = fromMemorySegment(SPECIES, scratch, Patch.DOWN + line, ORDER);
            FloatVector ax = broadcast(SPECIES, dampingX[row]);

            // Each derivative is stretched along the other axes: integrated once by their sum, and twice by their
            // product.
            FloatVector twice = dzz.fma(ax, dxx.mul(az)).fma(aw, dww.mul(ax.mul(az)));
            FloatVector inner = fromMemorySegment(SPECIES, m, layer + Layers.INNER_INTEGRAL, ORDER)
                    .add(twice);
            inner.add(twice).intoMemorySegment(m, layer + Layers.INNER_INTEGRAL, ORDER);
            FloatVector level = dww.add(dxx);
            FloatVector once = level.fma(az, dww.add(dzz).fma(ax, dxx.add(dzz).fma(aw, inner)));
            FloatVector integral = fromMemorySegment(SPECIES, m, layer, ORDER).add(once);
            integral.add(once).intoMemorySegment(m, layer, ORDER);

            float product = decayX[row] * decayW;
            FloatVector both = broadcast(SPECIES, product);
            FloatVector loss = broadcast(SPECIES, (1 - decayX[row]) * (1 - decayW));
            FloatVector u = fromMemorySegment(SPECIES, m, at, ORDER);
            FloatVector sum = fromMemorySegment(SPECIES, m, layer + Layers.FIELD_SUM, ORDER)
                    .add(u);
            sum.intoMemorySegment(m, layer + Layers.FIELD_SUM, ORDER);
            FloatVector carried = sum.fma(
                    loss.mul(decayZ).sub(loss),
                    u.mul(broadcast(SPECIES, decayX[row] + decayW - 2 * product).fma(decayZ, both)));
            FloatVector change =
                    u.sub(fromMemorySegment(SPECIES, m, at + toOther, ORDER)).mul(both.mul(decayZ));
            level.add(dzz)
                    .add(integral)
                    .fma(fromMemorySegment(SPECIES, m, at + toMedium, ORDER), change)
                    .add(carried)
                    .intoMemorySegment(m, at + toOther, ORDER);
        }
    }
}
