package natgrad.kernels.tornado;

import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.Scheme.HALO;
import static natgrad.kernels.tornado.Shape.DOWN;
import static natgrad.kernels.tornado.Shape.MIDDLE;
import static natgrad.kernels.tornado.Shape.SLOW;

import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/**
 * The step of {@link Scheme} for a batch of shots, with injection, recording, the layers, storing, scattering and
 * imaging all in one launch. A thread owns a run of cells along the slow axis, with their memory variables, so no
 * thread waits for another within a step. Neighbouring threads own neighbouring depths.
 *
 * <p>A GPU's speed is set by how many loads it has in flight, and its compiler cannot move a load past a store. So where
 * there is no layer and no source, a thread loads all that a bundle of four cells needs, and only then stores.
 *
 * <p>Conditions are often written as the least of several margins. That is one branch, and TornadoVM cannot always
 * structure the many branches of a chain of conditions.
 */
final class WaveKernel {
    /** The cells of a bundle. In a volume they share one span. */
    static final int BUNDLE = ActiveRegion.GROUP;

    // A launch's words: the parity of its first step, the steps of its graph, and the threads of a work group.
    private static final int PARITY = 0;
    private static final int STEPS = 1;
    private static final int THREADS = 2;

    private WaveKernel() {}

    /** One step, with a thread for each run. */
    static void oneStep(
            KernelContext context,
            Shape shape,
            IntArray control,
            FloatArray levels,
            FloatArray layers,
            FloatArray medium,
            FloatArray scatterer,
            FloatArray profiles,
            IntArray spans,
            IntArray probeIndex,
            FloatArray probeWeights,
            FloatArray records,
            FloatArray floats,
            ShortArray codes,
            FloatArray image,
            IntArray launchWords) {
        int z = context.globalIdx;
        int j = shape.volume ? context.globalIdy : 0;
        int run = shape.volume ? context.globalIdz % shape.runs : context.globalIdy;
        int place = shape.volume ? context.globalIdz / shape.runs : context.globalIdz;
        int parity = launchWords.get(PARITY);
        int launch = control.get(Control.CLOCK) * (1 - parity) + control.get(Control.CLOCK + 1) * parity;
        int shots = control.get(Control.SHOTS);
        if (z + j + run + place == 0) {
            control.set(Control.CLOCK + 1 - parity, launch + 1);
            control.set(Control.LAUNCHES, control.get(Control.LAUNCHES) + 1);
        }
        // Odd steps take the shots in reverse, so that each step begins on the fields that are still in the cache.
        int shot = place + parity * (shots - 1 - 2 * place);
        if (least(shape.downSize - z, shape.middleSize - j, shape.runs - run, shots - place) > 0) {
            advance(
                    shape,
                    control,
                    levels,
                    layers,
                    medium,
                    scatterer,
                    profiles,
                    spans,
                    probeIndex,
                    probeWeights,
                    records,
                    floats,
                    codes,
                    image,
                    launch,
                    shot,
                    run,
                    j,
                    z);
        }
    }

    /**
     * Many steps of a plane, with one work group for each shot. It can use only one compute unit for a shot, but needs
     * no launch between steps.
     */
    static void manySteps(
            KernelContext context,
            Shape shape,
            IntArray control,
            FloatArray levels,
            FloatArray layers,
            FloatArray medium,
            FloatArray scatterer,
            FloatArray profiles,
            IntArray spans,
            IntArray probeIndex,
            FloatArray probeWeights,
            FloatArray records,
            FloatArray floats,
            ShortArray codes,
            FloatArray image,
            IntArray launchWords) {
        ArrayKernels.countLaunch(context, control);
        int shot = context.globalIdz;
        int first = control.get(Control.CLOCK);
        int end = TornadoMath.min(first + launchWords.get(STEPS), control.get(Control.END) + 1);
        int threads = launchWords.get(THREADS);
        int runs = shot < control.get(Control.SHOTS) ? shape.runs * shape.downSize : 0;
        for (int launch = first; launch < end; launch++) {
            for (int k = context.localIdx; k < runs; k += threads) {
                advance(
                        shape,
                        control,
                        levels,
                        layers,
                        medium,
                        scatterer,
                        profiles,
                        spans,
                        probeIndex,
                        probeWeights,
                        records,
                        floats,
                        codes,
                        image,
                        launch,
                        shot,
                        k / shape.downSize,
                        0,
                        k % shape.downSize);
            }
            context.globalBarrier();
        }
    }

    /** Launch n records the field that step n − 1 made, then makes step n. Those outside the orders do nothing. */
    private static void advance(
            Shape shape,
            IntArray control,
            FloatArray levels,
            FloatArray layers,
            FloatArray medium,
            FloatArray scatterer,
            FloatArray profiles,
            IntArray spans,
            IntArray probeIndex,
            FloatArray probeWeights,
            FloatArray records,
            FloatArray floats,
            ShortArray codes,
            FloatArray image,
            int launch,
            int shot,
            int run,
            int j,
            int z) {
        int done = launch - control.get(Control.FIRST);
        int left = control.get(Control.END) - launch;
        // Where the field at this step starts in the levels, and the one before it, which the next one replaces.
        int now = (launch & 1) * shape.field;
        int other = shape.field - now;
        int thread = (run * shape.middleSize + j) * shape.downSize + z;
        if (thread < shape.probes) {
            if (TornadoMath.min(control.get(Control.RECORDING), TornadoMath.min(done, left + 1)) > 0) {
                ProbeKernel.record(shape, levels, now, probeIndex, probeWeights, records, shot, launch - 1, thread);
            }
        }
        int backwards = control.get(Control.BACKWARDS);
        int time = TornadoMath.clamp(launch + backwards * (shape.steps - 1 - 2 * launch), 0, shape.steps - 1);
        int window = time / shape.stride;
        int firstSpan = shot * shape.spans + shape.span(window, z);
        int start = run * shape.run;
        int stop = TornadoMath.min(done + 1, left) > 0 ? TornadoMath.min(start + shape.run, shape.slowSize) : 0;
        int first = stop;
        int end = start;
        if (shape.volume) {
            // All the run's spans at once, since most runs are out of reach and should wait for memory only once.
            for (int offset = 0; offset < shape.run; offset += BUNDLE) {
                int i = TornadoMath.min(start + offset, shape.slowSize - 1);
                int within = margin(spans, firstSpan + shape.spanOffset(i), j);
                first = TornadoMath.min(first, within > 0 ? i : stop);
                end = TornadoMath.max(end, within > 0 ? i + BUNDLE : start);
            }
        } else {
            first = TornadoMath.max(start, spans.get(firstSpan));
            end = spans.get(firstSpan + 1);
        }
        end = TornadoMath.min(end, stop);
        int sideways = shape.volume
                ? TornadoMath.min(shape.clearance(DOWN, z), shape.clearance(MIDDLE, j))
                : shape.clearance(DOWN, z);
        int pitch = shape.pitch(SLOW);
        int cellPitch = shape.middleSize * shape.downSize;
        float[] qs = new float[BUNDLE];
        float[] nexts = new float[BUNDLE];

        for (int offset = 0; offset < shape.run; offset += BUNDLE) {
            int i = first + offset;
            if (i < end) {
                int use = time == window * shape.stride ? control.get(Control.USE) : Control.UNUSED;
                int injecting = TornadoMath.min(z - control.get(Control.SHALLOWEST), control.get(Control.DEEPEST) - z);
                int span = firstSpan + shape.spanOffset(i);
                int at = shape.at(shot, i, j, z);
                int row = i * shape.middleSize + j;
                int cell = row * shape.downSize + z;
                int count = (shape.volume ? margin(spans, span, j) : 1) > 0 ? TornadoMath.min(BUNDLE, end - i) : 0;
                int sources = 0;
                if (injecting >= 0) {
                    sources = ProbeKernel.injectingIn(
                            shape,
                            probeIndex,
                            shot,
                            backwards,
                            row,
                            row + TornadoMath.max(0, count - 1) * shape.middleSize);
                }
                int stored = 0;
                int storedPitch = COLUMN;
                if (use != Control.UNUSED) {
                    int from = spans.get(span);
                    int rows = shape.volume ? spans.get(span + 1) - from : 1;
                    int line = spans.get(span + 2) - from + (shape.volume ? i % BUNDLE * rows + j : i);
                    stored = control.get(Control.PLACES + window) + line * COLUMN + z % COLUMN;
                    storedPitch = rows * COLUMN;
                }
                int clearance = TornadoMath.min(i - shape.slowLayer, shape.slowSize - shape.slowLayer - BUNDLE - i);
                if (shape.run >= BUNDLE && least(sideways, clearance, count - BUNDLE, -sources) >= 0) {
                    for (int k = 0; k < BUNDLE; k++) {
                        qs[k] = medium.get(cell + k * cellPitch)
                                * Stencils.force(shape, levels, profiles, now + at + k * pitch, cell + k * cellPitch);
                        nexts[k] =
                                Stencils.carried(levels.get(now + at + k * pitch), levels.get(other + at + k * pitch))
                                        + qs[k];
                    }
                    if (use != Control.UNUSED) {
                        for (int k = 0; k < BUNDLE; k++) {
                            nexts[k] = useStore(
                                    shape,
                                    scatterer,
                                    floats,
                                    codes,
                                    image,
                                    use,
                                    stored + k * storedPitch,
                                    shot,
                                    cell + k * cellPitch,
                                    qs[k],
                                    nexts[k]);
                        }
                    }
                    for (int k = 0; k < BUNDLE; k++) {
                        write(shape, levels, other + at + k * pitch, z, nexts[k]);
                    }
                } else {
                    for (int k = 0; k < count; k++) {
                        int here = at + k * pitch;
                        float before = levels.get(other + here);
                        float c = medium.get(cell + k * cellPitch);
                        float u = levels.get(now + here);
                        float force;
                        float carried;
                        if (TornadoMath.min(sideways, shape.clearance(SLOW, i + k)) < 0) {
                            force = Stencils.stretchedForce(
                                    shape, levels, profiles, layers, now + here, shot, i + k, j, z);
                            carried = Stencils.dampedCarried(shape, profiles, layers, shot, i + k, j, z, u, before);
                        } else {
                            force = Stencils.force(shape, levels, profiles, now + here, cell + k * cellPitch);
                            carried = Stencils.carried(u, before);
                        }
                        if (sources > 0) {
                            force += ProbeKernel.inject(
                                    shape,
                                    probeIndex,
                                    probeWeights,
                                    records,
                                    shot,
                                    backwards,
                                    time,
                                    row + k * shape.middleSize,
                                    here);
                        }
                        float q = c * force;
                        float next = carried + q;
                        if (use != Control.UNUSED) {
                            next = useStore(
                                    shape,
                                    scatterer,
                                    floats,
                                    codes,
                                    image,
                                    use,
                                    stored + k * storedPitch,
                                    shot,
                                    cell + k * cellPitch,
                                    q,
                                    next);
                        }
                        write(shape, levels, other + here, z, next);
                    }
                }
            }
        }
    }

    /** Keeps q, or scatters from the background's q, or adds to the image. Returns the cell's new value. */
    private static float useStore(
            Shape shape,
            FloatArray scatterer,
            FloatArray floats,
            ShortArray codes,
            FloatArray image,
            int use,
            int stored,
            int shot,
            int cell,
            float q,
            float next) {
        float scattered = next;
        if (use == Control.KEEP) {
            if (shape.compressed) {
                codes.set(stored, (short) Codec16.encode(q));
            } else {
                floats.set(stored, q);
            }
        } else {
            float background = shape.compressed ? Codec16.decode(codes.get(stored)) : floats.get(stored);
            if (use == Control.SCATTER) {
                scattered += scatterer.get(cell) * background;
            } else {
                int pixel = shot * shape.cells + cell;
                image.set(pixel, image.get(pixel) + next * background);
            }
        }
        return scattered;
    }

    /** Writes a cell, and its mirror image above a free surface. */
    private static void write(Shape shape, FloatArray field, int at, int z, float value) {
        field.set(at, value);
        if (shape.freeSurface) {
            if (TornadoMath.min(z - shape.downLayer, shape.downLayer + HALO - z) > 0) {
                field.set(at - 2 * (z - shape.downLayer), -value);
            }
        }
    }

    /** Positive if a row lies within a span. */
    private static int margin(IntArray spans, int span, int row) {
        return TornadoMath.min(row + 1 - spans.get(span), spans.get(span + 1) - row);
    }

    private static int least(int a, int b, int c, int d) {
        return TornadoMath.min(TornadoMath.min(a, b), TornadoMath.min(c, d));
    }
}
