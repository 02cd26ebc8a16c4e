package natgrad.kernels.cpu;

import static java.lang.constant.ConstantDescs.DEFAULT_NAME;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.fromMemorySegment;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.LANES;
import static natgrad.kernels.cpu.Simd.LINE;
import static natgrad.kernels.cpu.Simd.ORDER;
import static natgrad.kernels.cpu.Simd.SPECIES;
import static natgrad.kernels.cpu.Simd.VECTOR;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.FloatVector;
import natgrad.kernels.AxisScheme;
import natgrad.kernels.Scheme;

/**
 * The step of {@link Scheme}, loaded once for each {@link Step.Variant}.
 *
 * <p>A vector of depths marches across the rows with the rows ahead in registers, and those behind still in the first-level cache. With
 * 512-bit vectors the neighbours in depth are shuffled out of aligned loads, since every unaligned one would straddle
 * two cache lines. Each cell keeps its own copy of ψ for both its edges, so no lane depends on another.
 *
 * <p>The loop is one long method on purpose. C2 stops inlining helpers here, and then allocates every vector.
 */
final class StepKernel implements Step {
    private static final Variant VARIANT = variant();
    private static final int RADIUS = VARIANT.radius();
    private static final boolean VOLUME = VARIANT.volume();
    private static final boolean ALONG = (VARIANT.layers() & Layers.ALONG) != 0;
    private static final boolean ACROSS = (VARIANT.layers() & Layers.ACROSS) != 0;
    private static final boolean DOWN = (VARIANT.layers() & Layers.DOWN) != 0;
    private static final int LAYERS = Integer.bitCount(VARIANT.layers());
    private static final boolean DENSITY = VARIANT.density();

    /** Otherwise only the sum of the derivatives matters, and each carries on from the one before. */
    private static final boolean APART = LAYERS > 0 || DENSITY;

    // Where each of a row's memory variables lies, in the order that Layers counts them.
    private static final long FLUX_DOWN = LINE;
    private static final long FLUX_ACROSS = FLUX_DOWN + (DOWN ? 2 * LINE : 0);
    private static final long FLUX_ALONG = FLUX_ACROSS + (ACROSS ? 2 * LINE : 0);
    private static final long INNER_INTEGRAL = FLUX_ALONG + (ALONG ? 2 * LINE : 0);
    private static final long FIELD_SUM = INNER_INTEGRAL + LINE;
    private static final long LAYER_ROW = Layers.rowBytes(VOLUME, VARIANT.layers());

    private static final boolean SHUFFLE = LANES == Scheme.COLUMN;

    private static final FloatVector ABOVE_1 = lanesFrom(LANES - 1);
    private static final FloatVector ABOVE_2 = lanesFrom(LANES - 2);
    private static final FloatVector ABOVE_3 = lanesFrom(LANES - 3);
    private static final FloatVector ABOVE_4 = lanesFrom(LANES - 4);
    private static final FloatVector BELOW_1 = lanesFrom(1);
    private static final FloatVector BELOW_2 = lanesFrom(2);
    private static final FloatVector BELOW_3 = lanesFrom(3);
    private static final FloatVector BELOW_4 = lanesFrom(4);

    private static Variant variant() {
        try {
            return MethodHandles.classData(MethodHandles.lookup(), DEFAULT_NAME, Variant.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("A kernel cannot read its own variant", e);
        }
    }

    private static FloatVector lanesFrom(int first) {
        return FloatVector.zero(SPECIES).addIndex(1).add(first);
    }

    @Override
    public void advance(Fields fields, int current, int slab, int column, int from, int to) {
        long layer = LAYERS > 0 ? fields.layers.offset(slab, column, from) : 0;
        for (int lane = 0; lane < Scheme.COLUMN; lane += LANES) {
            march(fields, current, slab, column * Scheme.COLUMN + lane, from, to, layer + lane * CELL);
        }
    }

    private static void march(Fields fields, int current, int slab, int depth, int from, int to, long layer) {
        MemorySegment m = fields.memory;
        // Here x runs across the rows, and w along the slabs.
        AxisScheme x = fields.scheme.across();
        AxisScheme z = fields.scheme.down();
        AxisScheme w = VOLUME ? fields.scheme.along() : x;
        long pitch = fields.pitch;
        long slabPitch = fields.slabPitch;
        long at = fields.offset(current, slab, from, depth);
        long toOther = (1 - 2L * current) * fields.plane;
        long toMedium = (Fields.MEDIUM - current) * fields.plane;
        long toPotentialZ = (Fields.POTENTIALS - current) * fields.plane;
        long toPotentialX = toPotentialZ + fields.plane;
        long toPotentialW = toPotentialX + fields.plane;
        FloatVector x0 =
                broadcast(SPECIES, APART ? x.weight(0) : x.weight(0) + z.weight(0) + (VOLUME ? w.weight(0) : 0));
        FloatVector x1 = broadcast(SPECIES, x.weight(1));
        FloatVector x2 = broadcast(SPECIES, x.weight(2));
        FloatVector x3 = broadcast(SPECIES, x.weight(3));
        FloatVector x4 = broadcast(SPECIES, x.weight(4));
        FloatVector z0 = broadcast(SPECIES, z.weight(0));
        FloatVector z1 = broadcast(SPECIES, z.weight(1));
        FloatVector z2 = broadcast(SPECIES, z.weight(2));
        FloatVector z3 = broadcast(SPECIES, z.weight(3));
        FloatVector z4 = broadcast(SPECIES, z.weight(4));

        FloatVector w0 = VOLUME ? broadcast(SPECIES, w.weight(0)) : z0;
        FloatVector w1 = VOLUME ? broadcast(SPECIES, w.weight(1)) : z0;
        FloatVector w2 = VOLUME ? broadcast(SPECIES, w.weight(2)) : z0;
        FloatVector w3 = VOLUME ? broadcast(SPECIES, w.weight(3)) : z0;
        FloatVector w4 = VOLUME ? broadcast(SPECIES, w.weight(4)) : z0;
        FloatVector dampingZ = DOWN ? fromArray(SPECIES, z.damping(), depth) : z0;
        FloatVector decayZ = DOWN ? fromArray(SPECIES, z.decay(), depth) : z0;
        FloatVector gainAbove = DOWN ? fromArray(SPECIES, z.edgeGain(), depth) : z0;
        FloatVector gainBelow = DOWN ? fromArray(SPECIES, z.edgeGain(), depth + 1) : z0;
        FloatVector driveAbove = DOWN ? gainAbove.mul(z.edgeWeight()) : z0;
        FloatVector driveBelow = DOWN ? gainBelow.mul(z.edgeWeight()) : z0;
        FloatVector keepAbove = DOWN ? gainAbove.mul(-2).add(1) : z0;
        FloatVector keepBelow = DOWN ? gainBelow.mul(-2).add(1) : z0;
        float[] dampingX = x.damping();
        float[] decayX = x.decay();
        float[] gainX = x.edgeGain();
        float edgeWeightX = x.edgeWeight();
        float dampingW = ALONG ? w.damping()[slab] : 0;
        float decayW = ALONG ? w.decay()[slab] : 1;
        float gainLeft = ALONG ? w.edgeGain()[slab] : 0;
        float gainRight = ALONG ? w.edgeGain()[slab + 1] : 0;
        float edgeWeightW = w.edgeWeight();

        FloatVector behind = fromMemorySegment(SPECIES, m, at - pitch, ORDER);
        FloatVector u = fromMemorySegment(SPECIES, m, at, ORDER);
        FloatVector ahead1 = fromMemorySegment(SPECIES, m, at + pitch, ORDER);
        FloatVector ahead2 = fromMemorySegment(SPECIES, m, at + 2 * pitch, ORDER);
        FloatVector ahead3 = fromMemorySegment(SPECIES, m, at + 3 * pitch, ORDER);
        for (int row = from; row < to; row++, at += pitch, layer += LAYER_ROW) {
            FloatVector ahead4 = fromMemorySegment(SPECIES, m, at + 4 * pitch, ORDER);
            FloatVector before = SHUFFLE ? fromMemorySegment(SPECIES, m, at - VECTOR, ORDER) : u;
            FloatVector after = SHUFFLE ? fromMemorySegment(SPECIES, m, at + VECTOR, ORDER) : u;
            FloatVector above =
                    SHUFFLE ? ABOVE_1.selectFrom(before, u) : fromMemorySegment(SPECIES, m, at - CELL, ORDER);
            FloatVector below =
                    SHUFFLE ? BELOW_1.selectFrom(u, after) : fromMemorySegment(SPECIES, m, at + CELL, ORDER);
            FloatVector dxx = behind.add(ahead1).fma(x1, u.mul(x0));
            if (RADIUS >= 2) {
                dxx = ahead2.add(fromMemorySegment(SPECIES, m, at - 2 * pitch, ORDER))
                        .fma(x2, dxx);
            }
            if (RADIUS >= 3) {
                dxx = ahead3.add(fromMemorySegment(SPECIES, m, at - 3 * pitch, ORDER))
                        .fma(x3, dxx);
            }
            if (RADIUS >= 4) {
                dxx = ahead4.add(fromMemorySegment(SPECIES, m, at - 4 * pitch, ORDER))
                        .fma(x4, dxx);
            }
            FloatVector dzz = above.add(below).fma(z1, APART ? u.mul(z0) : dxx);
            if (RADIUS >= 2) {
                FloatVector pair = SHUFFLE
                        ? ABOVE_2.selectFrom(before, u).add(BELOW_2.selectFrom(u, after))
                        : fromMemorySegment(SPECIES, m, at - 2 * CELL, ORDER)
                                .add(fromMemorySegment(SPECIES, m, at + 2 * CELL, ORDER));
                dzz = pair.fma(z2, dzz);
            }
            if (RADIUS >= 3) {
                FloatVector pair = SHUFFLE
                        ? ABOVE_3.selectFrom(before, u).add(BELOW_3.selectFrom(u, after))
                        : fromMemorySegment(SPECIES, m, at - 3 * CELL, ORDER)
                                .add(fromMemorySegment(SPECIES, m, at + 3 * CELL, ORDER));
                dzz = pair.fma(z3, dzz);
            }
            if (RADIUS >= 4) {
                FloatVector pair = SHUFFLE
                        ? ABOVE_4.selectFrom(before, u).add(BELOW_4.selectFrom(u, after))
                        : fromMemorySegment(SPECIES, m, at - 4 * CELL, ORDER)
                                .add(fromMemorySegment(SPECIES, m, at + 4 * CELL, ORDER));
                dzz = pair.fma(z4, dzz);
            }
            if (DENSITY) {
                dxx = fromMemorySegment(SPECIES, m, at + toPotentialX, ORDER).fma(u, dxx);
                dzz = fromMemorySegment(SPECIES, m, at + toPotentialZ, ORDER).fma(u, dzz);
            }
            // The edge before a cell is stored with its sign reversed, so that both edges take the same form.
            if (DOWN) {
                FloatVector upper = u.sub(above).mul(driveAbove);
                FloatVector lower = u.sub(below).mul(driveBelow);
                FloatVector upperFlux =
                        fromMemorySegment(SPECIES, m, layer + FLUX_DOWN, ORDER).add(upper);
                FloatVector lowerFlux = fromMemorySegment(SPECIES, m, layer + FLUX_DOWN + LINE, ORDER)
                        .add(lower);
                upperFlux.fma(keepAbove, upper).intoMemorySegment(m, layer + FLUX_DOWN, ORDER);
                lowerFlux.fma(keepBelow, lower).intoMemorySegment(m, layer + FLUX_DOWN + LINE, ORDER);
                dzz = dzz.add(upperFlux.add(lowerFlux));
            }
            if (ACROSS) {
                FloatVector rear = u.sub(behind).mul(broadcast(SPECIES, gainX[row] * edgeWeightX));
                FloatVector front = u.sub(ahead1).mul(broadcast(SPECIES, gainX[row + 1] * edgeWeightX));
                FloatVector rearFlux = fromMemorySegment(SPECIES, m, layer + FLUX_ACROSS, ORDER)
                        .add(rear);
                FloatVector frontFlux = fromMemorySegment(SPECIES, m, layer + FLUX_ACROSS + LINE, ORDER)
                        .add(front);
                rearFlux.fma(broadcast(SPECIES, 1 - 2 * gainX[row]), rear)
                        .intoMemorySegment(m, layer + FLUX_ACROSS, ORDER);
                frontFlux
                        .fma(broadcast(SPECIES, 1 - 2 * gainX[row + 1]), front)
                        .intoMemorySegment(m, layer + FLUX_ACROSS + LINE, ORDER);
                dxx = dxx.add(rearFlux.add(frontFlux));
            }
            FloatVector dww = dzz;
            if (VOLUME) {
                FloatVector left = fromMemorySegment(SPECIES, m, at - slabPitch, ORDER);
                FloatVector right = fromMemorySegment(SPECIES, m, at + slabPitch, ORDER);
                dww = left.add(right).fma(w1, APART ? u.mul(w0) : dzz);
                if (RADIUS >= 2) {
                    dww = fromMemorySegment(SPECIES, m, at - 2 * slabPitch, ORDER)
                            .add(fromMemorySegment(SPECIES, m, at + 2 * slabPitch, ORDER))
                            .fma(w2, dww);
                }
                if (RADIUS >= 3) {
                    dww = fromMemorySegment(SPECIES, m, at - 3 * slabPitch, ORDER)
                            .add(fromMemorySegment(SPECIES, m, at + 3 * slabPitch, ORDER))
                            .fma(w3, dww);
                }
                if (RADIUS >= 4) {
                    dww = fromMemorySegment(SPECIES, m, at - 4 * slabPitch, ORDER)
                            .add(fromMemorySegment(SPECIES, m, at + 4 * slabPitch, ORDER))
                            .fma(w4, dww);
                }
                if (DENSITY) {
                    dww = fromMemorySegment(SPECIES, m, at + toPotentialW, ORDER)
                            .fma(u, dww);
                }
                if (ALONG) {
                    left = u.sub(left).mul(broadcast(SPECIES, gainLeft * edgeWeightW));
                    right = u.sub(right).mul(broadcast(SPECIES, gainRight * edgeWeightW));
                    FloatVector leftFlux = fromMemorySegment(SPECIES, m, layer + FLUX_ALONG, ORDER)
                            .add(left);
                    FloatVector rightFlux = fromMemorySegment(SPECIES, m, layer + FLUX_ALONG + LINE, ORDER)
                            .add(right);
                    leftFlux.fma(broadcast(SPECIES, 1 - 2 * gainLeft), left)
                            .intoMemorySegment(m, layer + FLUX_ALONG, ORDER);
                    rightFlux
                            .fma(broadcast(SPECIES, 1 - 2 * gainRight), right)
                            .intoMemorySegment(m, layer + FLUX_ALONG + LINE, ORDER);
                    dww = dww.add(leftFlux.add(rightFlux));
                }
            }

            FloatVector force = dww;
            FloatVector level = APART && VOLUME ? dxx.add(dww) : dxx;
            if (APART) {
                force = level.add(dzz);
            }
            FloatVector change = u.sub(fromMemorySegment(SPECIES, m, at + toOther, ORDER));
            FloatVector carried = u;
            if (LAYERS > 0) {
                // Each derivative is stretched along the other axes: once by their sum, and twice by their product.
                FloatVector here = ACROSS ? broadcast(SPECIES, dampingX[row]) : z0;
                FloatVector stretch = DOWN ? level.mul(dampingZ) : z0;
                if (ACROSS) {
                    FloatVector others = VOLUME ? dzz.add(dww) : dzz;
                    stretch = DOWN ? others.fma(here, stretch) : others.mul(here);
                }
                if (ALONG) {
                    FloatVector others = dxx.add(dzz);
                    stretch = LAYERS > 1
                            ? others.fma(broadcast(SPECIES, dampingW), stretch)
                            : others.mul(broadcast(SPECIES, dampingW));
                }
                if (VOLUME && LAYERS > 1) {
                    FloatVector twice = ACROSS && DOWN ? dww.mul(here.mul(dampingZ)) : z0;
                    if (ALONG) {
                        FloatVector others = DOWN ? dxx.mul(dampingZ) : dzz.mul(here);
                        twice = LAYERS == 3
                                ? dzz.fma(here, others).fma(broadcast(SPECIES, dampingW), twice)
                                : others.mul(broadcast(SPECIES, dampingW));
                    }
                    FloatVector inner = fromMemorySegment(SPECIES, m, layer + INNER_INTEGRAL, ORDER)
                            .add(twice);
                    inner.add(twice).intoMemorySegment(m, layer + INNER_INTEGRAL, ORDER);
                    stretch = stretch.add(inner);
                }
                FloatVector integral =
                        fromMemorySegment(SPECIES, m, layer, ORDER).add(stretch);
                integral.add(stretch).intoMemorySegment(m, layer, ORDER);
                force = force.add(integral);

                float decayHere = ACROSS ? decayX[row] : 1;
                float product = ALONG ? decayHere * decayW : decayHere;
                FloatVector decay = ACROSS || ALONG ? broadcast(SPECIES, product) : decayZ;
                if (LAYERS > 1) {
                    FloatVector spread = broadcast(SPECIES, decayHere + decayW - 2 * product);
                    carried = u.mul(DOWN ? spread.fma(decayZ, decay) : spread.add(decay));
                    decay = DOWN ? decay.mul(decayZ) : decay;
                }
                if (LAYERS == 3) {
                    FloatVector sum = fromMemorySegment(SPECIES, m, layer + FIELD_SUM, ORDER)
                            .add(u);
                    sum.intoMemorySegment(m, layer + FIELD_SUM, ORDER);
                    FloatVector loss = broadcast(SPECIES, (1 - decayHere) * (1 - decayW));
                    carried = sum.fma(loss.mul(decayZ).sub(loss), carried);
                }
                change = change.mul(decay);
            }
            force.fma(fromMemorySegment(SPECIES, m, at + toMedium, ORDER), change)
                    .add(carried)
                    .intoMemorySegment(m, at + toOther, ORDER);
            behind = u;
            u = ahead1;
            ahead1 = ahead2;
            ahead2 = ahead3;
            ahead3 = ahead4;
        }
    }
}
