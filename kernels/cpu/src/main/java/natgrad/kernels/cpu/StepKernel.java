package natgrad.kernels.cpu;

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
 * The step of {@link Scheme}, loaded once for each {@link Step.Variant}. In a volume {@link Along} comes first,
 * and where layers meet {@link EdgeKernel} comes after.
 *
 * <p>A vector of depths marches across the rows with the rows ahead in registers, or in most of a volume goes down one
 * row after another. With 512-bit vectors the neighbours in depth are shuffled out of aligned loads, since every
 * unaligned one would straddle two cache lines. Each cell keeps its own copy of ψ for both its edges, so no lane depends
 * on another.
 *
 * <p>The loop is one method, and no longer than it is, on purpose. C2 stops inlining helpers here, and then allocates
 * every vector. A longer one is too much for C1 to profile, and may then never be handed to C2.
 */
final class StepKernel implements Step {
    private static final Variant VARIANT = Specialiser.variant(MethodHandles.lookup(), Variant.class);
    private static final long PITCH = VARIANT.pitch();
    private static final int RADIUS = VARIANT.radius();
    private static final boolean VOLUME = VARIANT.volume();
    private static final boolean DENSITY = VARIANT.density();
    private static final int LAYER = VARIANT.layer();
    private static final boolean EDGE = LAYER == Layers.EDGE;
    private static final boolean ACROSS = EDGE || LAYER == Layers.ACROSS;
    private static final boolean DOWN = EDGE || LAYER == Layers.DOWN;
    private static final long FLUX_ACROSS = Layers.fluxes(LAYER, Layers.ACROSS);
    private static final long FLUX_DOWN = Layers.fluxes(LAYER, Layers.DOWN);
    private static final long LAYER_VECTOR = Layers.variables(LAYER) * VECTOR;

    /** Whether it goes down each row in turn, rather than across the rows of one column. */
    private static final boolean BY_ROWS = VOLUME && !DOWN;

    /** Otherwise only the sum of the two derivatives matters, and the second carries on from the first. */
    private static final boolean APART = ACROSS || DOWN;

    private static final boolean SHUFFLE = LANES == Scheme.COLUMN;

    private static final FloatVector ABOVE_1 = lanesFrom(LANES - 1);
    private static final FloatVector ABOVE_2 = lanesFrom(LANES - 2);
    private static final FloatVector ABOVE_3 = lanesFrom(LANES - 3);
    private static final FloatVector ABOVE_4 = lanesFrom(LANES - 4);
    private static final FloatVector BELOW_1 = lanesFrom(1);
    private static final FloatVector BELOW_2 = lanesFrom(2);
    private static final FloatVector BELOW_3 = lanesFrom(3);
    private static final FloatVector BELOW_4 = lanesFrom(4);

    private static FloatVector lanesFrom(int first) {
        return FloatVector.zero(SPECIES).addIndex(1).add(first);
    }

    @Override
    public void advance(Fields fields, Patch patch) {
        for (int lane = 0; lane < (BY_ROWS ? 1 : Scheme.COLUMN); lane += LANES) {
            march(fields, patch, lane);
        }
    }

    private static void march(Fields fields, Patch patch, int lane) {
        MemorySegment m = fields.memory;
        MemorySegment scratch = patch.scratch;
        // Here x runs across the rows, and w along the slabs.
        AxisScheme x = fields.scheme.across();
        AxisScheme z = fields.scheme.down();
        int current = patch.current;
        int depth = patch.depth() + lane;
        int vectors = BY_ROWS ? patch.vectors() : 1;
        long pitch = PITCH;
        long at = fields.offset(current, patch) + lane * CELL;
        long along = VOLUME ? patch.along() + lane * CELL : 0;
        long layer = LAYER == Layers.NONE ? 0 : fields.layers.offset(patch, lane);
        long line = lane * CELL;
        long toNextRow = pitch - vectors * VECTOR;
        long toNextAlong = patch.alongPitch - vectors * VECTOR;
        long toNextLayer = LAYER == Layers.NONE ? 0 : fields.layers.pitch(patch) - vectors * LAYER_VECTOR;
        long toOther = (1 - 2L * current) * fields.plane;
        long toMedium = (Fields.MEDIUM - current) * fields.plane;
        long toPotentialZ = (Fields.POTENTIALS - current) * fields.plane;
        long toPotentialX = toPotentialZ + fields.plane;
        long toPotentialW = toPotentialX + fields.plane;
        FloatVector x0 = broadcast(SPECIES, APART ? x.weight(0) : x.weight(0) + z.weight(0));
        FloatVector x1 = broadcast(SPECIES, x.weight(1));
        FloatVector x2 = broadcast(SPECIES, x.weight(2));
        FloatVector x3 = broadcast(SPECIES, x.weight(3));
        FloatVector x4 = broadcast(SPECIES, x.weight(4));
        FloatVector z0 = broadcast(SPECIES, z.weight(0));
        FloatVector z1 = broadcast(SPECIES, z.weight(1));
        FloatVector z2 = broadcast(SPECIES, z.weight(2));
        FloatVector z3 = broadcast(SPECIES, z.weight(3));
        FloatVector z4 = broadcast(SPECIES, z.weight(4));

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
        float dampingW = LAYER == Layers.ALONG ? fields.scheme.along().damping()[patch.slab] : 0;
        float decayW = LAYER == Layers.ALONG ? fields.scheme.along().decay()[patch.slab] : 1;

        FloatVector behind = BY_ROWS ? z0 : fromMemorySegment(SPECIES, m, at - pitch, ORDER);
        FloatVector u = BY_ROWS ? z0 : fromMemorySegment(SPECIES, m, at, ORDER);
        FloatVector ahead1 = BY_ROWS ? z0 : fromMemorySegment(SPECIES, m, at + pitch, ORDER);
        FloatVector ahead2 = BY_ROWS ? z0 : fromMemorySegment(SPECIES, m, at + 2 * pitch, ORDER);
        FloatVector ahead3 = BY_ROWS ? z0 : fromMemorySegment(SPECIES, m, at + 3 * pitch, ORDER);
        for (int row = patch.from, to = patch.to;
                row < to;
                row++, at += toNextRow, along += toNextAlong, layer += toNextLayer, line += LINE) {
            FloatVector driveRear = ACROSS ? broadcast(SPECIES, gainX[row] * edgeWeightX) : z0;
            FloatVector driveFront = ACROSS ? broadcast(SPECIES, gainX[row + 1] * edgeWeightX) : z0;
            FloatVector keepRear = ACROSS ? broadcast(SPECIES, 1 - 2 * gainX[row]) : z0;
            FloatVector keepFront = ACROSS ? broadcast(SPECIES, 1 - 2 * gainX[row + 1]) : z0;
            FloatVector damping =
                    DOWN || LAYER == Layers.NONE ? dampingZ : broadcast(SPECIES, ACROSS ? dampingX[row] : dampingW);
            FloatVector decay =
                    DOWN || LAYER == Layers.NONE ? decayZ : broadcast(SPECIES, ACROSS ? decayX[row] : decayW);
            for (int vector = 0; vector < vectors; vector++, at += VECTOR, along += VECTOR, layer += LAYER_VECTOR) {
                if (BY_ROWS) {
                    behind = fromMemorySegment(SPECIES, m, at - pitch, ORDER);
                    u = fromMemorySegment(SPECIES, m, at, ORDER);
                    ahead1 = fromMemorySegment(SPECIES, m, at + pitch, ORDER);
                    ahead2 = fromMemorySegment(SPECIES, m, at + 2 * pitch, ORDER);
                    ahead3 = fromMemorySegment(SPECIES, m, at + 3 * pitch, ORDER);
                }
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
                // Unless they are kept apart, dzz holds the running sum.
                if (DENSITY) {
                    dxx = fromMemorySegment(SPECIES, m, at + toPotentialX, ORDER)
                            .fma(u, APART ? dxx : dzz);
                    dzz = fromMemorySegment(SPECIES, m, at + toPotentialZ, ORDER)
                            .fma(u, APART ? dzz : dxx);
                }
                // The edge before a cell is stored with its sign reversed, so that both edges take the same form.
                if (DOWN) {
                    FloatVector upper = u.sub(above).mul(driveAbove);
                    FloatVector lower = u.sub(below).mul(driveBelow);
                    FloatVector upperFlux = fromMemorySegment(SPECIES, m, layer + FLUX_DOWN, ORDER)
                            .add(upper);
                    FloatVector lowerFlux = fromMemorySegment(SPECIES, m, layer + FLUX_DOWN + VECTOR, ORDER)
                            .add(lower);
                    upperFlux.fma(keepAbove, upper).intoMemorySegment(m, layer + FLUX_DOWN, ORDER);
                    lowerFlux.fma(keepBelow, lower).intoMemorySegment(m, layer + FLUX_DOWN + VECTOR, ORDER);
                    dzz = dzz.add(upperFlux.add(lowerFlux));
                }
                if (ACROSS) {
                    FloatVector rear = u.sub(behind).mul(driveRear);
                    FloatVector front = u.sub(ahead1).mul(driveFront);
                    FloatVector rearFlux = fromMemorySegment(SPECIES, m, layer + FLUX_ACROSS, ORDER)
                            .add(rear);
                    FloatVector frontFlux = fromMemorySegment(SPECIES, m, layer + FLUX_ACROSS + VECTOR, ORDER)
                            .add(front);
                    rearFlux.fma(keepRear, rear).intoMemorySegment(m, layer + FLUX_ACROSS, ORDER);
                    frontFlux.fma(keepFront, front).intoMemorySegment(m, layer + FLUX_ACROSS + VECTOR, ORDER);
                    dxx = dxx.add(rearFlux.add(frontFlux));
                }
                FloatVector dww = VOLUME ? fromMemorySegment(SPECIES, scratch, along, ORDER) : u;
                if (VOLUME && DENSITY) {
                    dww = fromMemorySegment(SPECIES, m, at + toPotentialW, ORDER)
                            .fma(u, dww);
                }

                if (EDGE) {
                    dxx.intoMemorySegment(scratch, Patch.ACROSS + line, ORDER);
                    dzz.intoMemorySegment(scratch, Patch.DOWN + line, ORDER);
                    if (VOLUME && DENSITY) {
                        dww.intoMemorySegment(scratch, along, ORDER);
                    }
                } else {
                    // In one layer, the derivatives along the other axes are stretched.
                    FloatVector others = DOWN ? dxx : dzz;
                    FloatVector force = others;
                    if (VOLUME) {
                        force = others.add(dww);
                        others = APART ? force : others;
                    }
                    if (APART) {
                        force = force.add(DOWN ? dzz : dxx);
                    }
                    FloatVector change = u.sub(fromMemorySegment(SPECIES, m, at + toOther, ORDER));
                    if (LAYER != Layers.NONE) {
                        FloatVector stretch = others.mul(damping);
                        FloatVector integral =
                                fromMemorySegment(SPECIES, m, layer, ORDER).add(stretch);
                        integral.add(stretch).intoMemorySegment(m, layer, ORDER);
                        force = force.add(integral);
                        change = change.mul(decay);
                    }
                    force.fma(fromMemorySegment(SPECIES, m, at + toMedium, ORDER), change)
                            .add(u)
                            .intoMemorySegment(m, at + toOther, ORDER);
                }
                behind = u;
                u = ahead1;
                ahead1 = ahead2;
                ahead2 = ahead3;
                ahead3 = ahead4;
            }
        }
    }
}
