package natgrad.kernels.tornado;

import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.Scheme.HALO;
import static natgrad.kernels.Scheme.LAYER;
import static natgrad.kernels.tornado.Shape.NODE;

import natgrad.kernels.Probes;
import natgrad.kernels.Reach;
import natgrad.kernels.tornado.Shape.Direction;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/**
 * The step of {@link Scheme} for a batch of shots, with injection, recording, the layers, storing, scattering and
 * imaging all in one launch. A thread owns a run of cells along the slow axis, with their memory variables, so no
 * thread waits for another. Neighbouring threads own neighbouring depths.
 *
 * <p>A thread whose run is longer than one cell streams: it loads each value along the slow axis once, and adds it to
 * the eight derivatives that it has under way in registers. The usual queue of values would shift them by copying, and
 * TornadoVM miscompiles loops that copy one variable to another.
 */
final class WaveKernel {
    // The index of a spread: its taps, each row's first probe, then where each probe's top lies in the field.
    static final int TAPS = 0;
    static final int ROW_START = 1;

    // The cells that a launch advances. Without the layers' arithmetic, a kernel needs far fewer registers.
    static final int WHOLE = 0;
    static final int INTERIOR = 1;
    static final int LAYERS = 2;

    private WaveKernel() {}

    /** Launch n records the field that step n − 1 made, then makes step n. Those outside the orders only count. */
    static void advance(
            KernelContext context,
            Shape shape,
            IntArray control,
            FloatArray now,
            FloatArray other,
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
            int parity,
            int part) {
        int z = context.globalIdx;
        int j = shape.volume ? context.globalIdy : 0;
        int run = shape.volume ? context.globalIdz % shape.runs : context.globalIdy;
        int shot = shape.volume ? context.globalIdz / shape.runs : context.globalIdz;
        int launch = control.get(Control.CLOCK + parity);
        if (z + j + run + shot == 0) {
            control.set(Control.CLOCK + 1 - parity, launch + 1);
            control.set(Control.LAUNCHES, control.get(Control.LAUNCHES) + 1);
        }
        int firstStep = control.get(Control.FIRST);
        int endStep = control.get(Control.END);
        // The least of several margins is one branch, where a chain of conditions would be many.
        int inside = TornadoMath.min(
                TornadoMath.min(shape.down.size - z, shape.middle.size - j),
                TornadoMath.min(shape.runs - run, control.get(Control.SHOTS) - shot));
        if (TornadoMath.min(inside, TornadoMath.min(launch - firstStep, endStep - launch) + 1) <= 0) {
            return;
        }
        int thread = (run * shape.middle.size + j) * shape.down.size + z;
        if (part != INTERIOR && thread < shape.probes) {
            if (control.get(Control.RECORDING) * (launch - firstStep) > 0) {
                record(shape, now, probeIndex, probeWeights, records, shot, launch - 1, thread);
            }
        }
        int backwards = control.get(Control.BACKWARDS);
        int time = backwards == 0 ? launch : shape.steps - 1 - launch;
        if (launch == endStep) {
            return;
        }

        int window = time / shape.stride;
        int columns = shape.down.size / COLUMN;
        int groups = shape.volume ? (shape.slow.size + Reach.GROUP - 1) / Reach.GROUP : 1;
        int windowSpans = shot * shape.spans + Reach.index(groups, columns, window, 0, z / COLUMN);
        int start = run * shape.run;
        int stop = TornadoMath.min(start + shape.run, shape.slow.size);
        int sideways = shape.volume
                ? TornadoMath.min(shape.down.clearance(z), shape.middle.clearance(j))
                : shape.down.clearance(z);
        int first = start;
        int end = stop;
        if (part == INTERIOR) {
            first = TornadoMath.max(start, LAYER);
            end = sideways < 0 ? 0 : TornadoMath.min(stop, shape.slow.size - LAYER);
        } else if (part == LAYERS) {
            first = TornadoMath.min(sideways, start - LAYER) < 0
                    ? start
                    : TornadoMath.max(start, shape.slow.size - LAYER);
            end = TornadoMath.min(sideways, shape.slow.size - LAYER - stop) < 0 ? stop : TornadoMath.min(stop, LAYER);
        }
        if (first >= end) {
            return;
        }
        if (shape.volume) {
            int nearest = stop;
            int furthest = start;
            for (int offset = 0; offset < shape.run; offset += Reach.GROUP) {
                int i = TornadoMath.min(start + offset, stop - 1);
                int within = margin(spans, windowSpans + Reach.index(groups, columns, 0, i, 0), j);
                nearest = TornadoMath.min(nearest, within > 0 ? i : stop);
                furthest = TornadoMath.max(furthest, within > 0 ? i + Reach.GROUP : start);
            }
            first = TornadoMath.max(first, nearest);
            end = TornadoMath.min(end, furthest);
        } else {
            first = TornadoMath.max(first, spans.get(windowSpans));
            end = TornadoMath.min(end, spans.get(windowSpans + 1));
        }
        if (first >= end) {
            return;
        }
        int use = time == window * shape.stride ? control.get(Control.USE) : Control.UNUSED;
        int injecting = TornadoMath.min(z - control.get(Control.SHALLOWEST), control.get(Control.DEEPEST) - z);

        Direction slow = shape.slow;
        boolean streams = shape.run > 1;
        int origin = shot * shape.field + shape.at(0, j, z);
        int entry = origin + first * slow.pitch;
        float due1 = streams ? begun(slow, now, entry, 1) : 0;
        float due2 = streams ? begun(slow, now, entry, 2) : 0;
        float due3 = streams ? begun(slow, now, entry, 3) : 0;
        float due4 = streams ? begun(slow, now, entry, 4) : 0;
        float due5 = streams ? begun(slow, now, entry, 5) : 0;
        float due6 = streams ? begun(slow, now, entry, 6) : 0;
        float due7 = streams ? begun(slow, now, entry, 7) : 0;
        float due8 = streams ? begun(slow, now, entry, 8) : 0;

        for (int i = first; i < end; i++) {
            int at = origin + i * slow.pitch;
            int row = i * shape.middle.size + j;
            int cell = row * shape.down.size + z;
            // The loads that miss the cache come together, so that the thread waits for memory once.
            float before = other.get(at);
            float c = medium.get(cell);
            float u = now.get(at);
            float tx;
            if (streams) {
                float ahead = now.get(at + HALO * slow.pitch);
                tx = due1 + slow.weight4 * ahead;
                due1 = due2 + slow.weight3 * ahead;
                due2 = due3 + slow.weight2 * ahead;
                due3 = due4 + slow.weight1 * ahead;
                due4 = due5 + slow.weight0 * ahead;
                due5 = due6 + slow.weight1 * ahead;
                due6 = due7 + slow.weight2 * ahead;
                due7 = due8 + slow.weight3 * ahead;
                due8 = slow.weight4 * ahead;
            } else {
                tx = derivative(slow, now, at, u);
            }
            int span = windowSpans + (shape.volume ? Reach.index(groups, columns, 0, i, 0) : 0);
            int live = shape.volume ? margin(spans, span, j) : 1;
            int clearance = TornadoMath.min(sideways, slow.clearance(i));
            if ((part == LAYERS ? TornadoMath.min(live, -clearance) : live) > 0) {
                float ty = shape.volume ? derivative(shape.middle, now, at, u) : 0;
                float tz = derivative(shape.down, now, at, u);
                if (shape.density) {
                    int potential = shape.profiles() + cell;
                    tx += profiles.get(potential) * u;
                    if (shape.volume) {
                        ty += profiles.get(potential + shape.cells) * u;
                    }
                    tz += profiles.get(potential + (shape.volume ? 2 : 1) * shape.cells) * u;
                }
                float force = shape.volume ? tx + ty + tz : tx + tz;
                float carried = u + (u - before);

                if ((part == WHOLE ? clearance : part == LAYERS ? -1 : 0) < 0) {
                    int zones = shot * shape.layers;
                    int inX = zones + slow.zone + (slow.inZone(i) * shape.middle.size + j) * shape.down.size + z;
                    int inY =
                            zones + shape.middle.zone + (i * 2 * LAYER + shape.middle.inZone(j)) * shape.down.size + z;
                    int inZ = zones + shape.down.zone + row * 2 * LAYER + shape.down.inZone(z);
                    int x = slow.clearance(i) < 0 ? 1 : 0;
                    int y = shape.volume && shape.middle.clearance(j) < 0 ? 1 : 0;
                    int d = shape.down.clearance(z) < 0 ? 1 : 0;
                    if (x > 0) {
                        tx += fluxes(slow, now, at, u, layers, inX, profiles, i);
                    }
                    if (y > 0) {
                        ty += fluxes(shape.middle, now, at, u, layers, inY, profiles, j);
                    }
                    if (d > 0) {
                        tz += fluxes(shape.down, now, at, u, layers, inZ, profiles, z);
                    }
                    float ax = profiles.get(slow.profile + NODE * i);
                    float az = profiles.get(shape.down.profile + NODE * z);
                    float rx = profiles.get(slow.profile + NODE * i + 1);
                    float rz = profiles.get(shape.down.profile + NODE * z + 1);
                    float stretch = ax * tz + az * tx;
                    float beta = rx * rz;
                    float level = (rx + rz - beta) * u;
                    // Each layer that a cell lies in lends it one integral: the stretch's, the inner one, then Σu.
                    int integral = d > 0 ? inZ : inX;
                    if (shape.volume) {
                        float ay = profiles.get(shape.middle.profile + NODE * j);
                        float ry = profiles.get(shape.middle.profile + NODE * j + 1);
                        stretch += (ax + az) * ty + ay * (tx + tz);
                        level = (beta + ry * (rx + rz - 2 * beta)) * u;
                        beta *= ry;
                        integral = y > d ? inY : integral;
                        if (x + y + d > 1) {
                            float twice = ay * az * tx + ax * (az * ty + ay * tz);
                            stretch += integrate(layers, y + d > 1 ? inY : inX, twice);
                        }
                        if (x + y + d > 2) {
                            float sum = layers.get(inX) + u;
                            layers.set(inX, sum);
                            level -= (1 - rx) * (1 - ry) * (1 - rz) * sum;
                        }
                    }
                    force = tx + ty + tz + integrate(layers, integral, stretch);
                    carried = level + beta * (u - before);
                }
                if (injecting >= 0) {
                    force += inject(shape, probeIndex, probeWeights, records, shot, backwards, time, row, at);
                }

                float q = c * force;
                float next = carried + q;
                if (use != Control.UNUSED) {
                    int from = spans.get(span);
                    int line = spans.get(span + 2)
                            - from
                            + (shape.volume ? i % Reach.GROUP * (spans.get(span + 1) - from) + j : i);
                    int stored = control.get(Control.PLACES + window) + line * COLUMN + z % COLUMN;
                    if (use == Control.KEEP) {
                        if (shape.compressed) {
                            codes.set(stored, (short) Codes.encode(q));
                        } else {
                            floats.set(stored, q);
                        }
                    } else {
                        float background = shape.compressed ? Codes.decode(codes.get(stored)) : floats.get(stored);
                        if (use == Control.SCATTER) {
                            next += scatterer.get(cell) * background;
                        } else {
                            int pixel = shot * shape.cells + cell;
                            image.set(pixel, image.get(pixel) + next * background);
                        }
                    }
                }
                other.set(at, next);
                if (shape.freeSurface) {
                    if (TornadoMath.min(z - LAYER, LAYER + HALO - z) > 0) {
                        other.set(at - 2 * (z - LAYER), -next);
                    }
                }
            }
        }
    }

    /** Positive if a row lies within a span. */
    private static int margin(IntArray spans, int span, int row) {
        return TornadoMath.min(row + 1 - spans.get(span), spans.get(span + 1) - row);
    }

    /** The terms of the nth derivative of a run that lie before the first value that its loop loads. */
    private static float begun(Direction axis, FloatArray field, int first, int nth) {
        float sum = 0;
        for (int term = 0; term <= 2 * HALO - nth; term++) {
            sum += axis.weight(term - HALO) * field.get(first + (nth - 1 + term - HALO) * axis.pitch);
        }
        return sum;
    }

    private static float derivative(Direction axis, FloatArray field, int at, float u) {
        float sum = axis.weight0 * u + axis.weight1 * pair(field, at, axis.pitch);
        if (axis.radius >= 2) {
            sum += axis.weight2 * pair(field, at, 2 * axis.pitch);
        }
        if (axis.radius >= 3) {
            sum += axis.weight3 * pair(field, at, 3 * axis.pitch);
        }
        if (axis.radius >= 4) {
            sum += axis.weight4 * pair(field, at, 4 * axis.pitch);
        }
        return sum;
    }

    private static float pair(FloatArray field, int at, int distance) {
        return field.get(at - distance) + field.get(at + distance);
    }

    /** φ[+½] − φ[−½]. The edge before a cell is stored with its sign reversed, so both edges take the same form. */
    private static float fluxes(
            Direction axis,
            FloatArray field,
            int at,
            float u,
            FloatArray layers,
            int state,
            FloatArray profiles,
            int node) {
        // All loads come before the stores, which the compiler could not move them past.
        float gainBefore = profiles.get(axis.profile + NODE * node + 2);
        float gainAfter = profiles.get(axis.profile + NODE * (node + 1) + 2);
        float driveBefore = gainBefore * (axis.edgeWeight * (u - field.get(at - axis.pitch)));
        float driveAfter = gainAfter * (axis.edgeWeight * (u - field.get(at + axis.pitch)));
        float before = layers.get(state + axis.zoneCells) + driveBefore;
        float after = layers.get(state + 2 * axis.zoneCells) + driveAfter;
        layers.set(state + axis.zoneCells, (1 - 2 * gainBefore) * before + driveBefore);
        layers.set(state + 2 * axis.zoneCells, (1 - 2 * gainAfter) * after + driveAfter);
        return before + after;
    }

    private static float integrate(FloatArray layers, int state, float increment) {
        float integral = layers.get(state) + increment;
        layers.set(state, integral + increment);
        return integral;
    }

    /** What the probes that touch a cell emit: the sources' signal, or backwards the receivers' records. */
    private static float inject(
            Shape shape,
            IntArray index,
            FloatArray weights,
            FloatArray records,
            int shot,
            int backwards,
            int time,
            int row,
            int at) {
        int spread = shape.index(shot, backwards);
        int taps = index.get(spread + TAPS);
        int end = index.get(spread + ROW_START + row + 1);
        float force = 0;
        for (int probe = index.get(spread + ROW_START + row); probe < end; probe++) {
            int tap = at - index.get(spread + shape.tops() + probe);
            if (TornadoMath.min(tap + 1, taps - tap) > 0) {
                float amplitude = backwards == 0
                        ? weights.get(shape.signal(shot) + time)
                        : records.get((shot * shape.steps + time) * shape.probes + probe);
                force += weights.get(shape.weights(shot, backwards) + probe * taps + tap) * amplitude;
            }
        }
        return force;
    }

    private static void record(
            Shape shape,
            FloatArray field,
            IntArray index,
            FloatArray weights,
            FloatArray records,
            int shot,
            int step,
            int thread) {
        int spread = shape.index(shot, Shape.RECEIVERS);
        // Told that the taps are few, a compiler spends no registers on unrolling them sixteen times.
        int taps = TornadoMath.min(index.get(spread + TAPS), Probes.WIDTH);
        int count = index.get(spread + ROW_START + shape.rows());
        for (int probe = thread; probe < count; probe += shape.runs * shape.middle.size * shape.down.size) {
            int top = index.get(spread + shape.tops() + probe);
            float sum = 0;
            for (int tap = 0; tap < taps; tap++) {
                sum += field.get(top + tap) * weights.get(shape.weights(shot, Shape.RECEIVERS) + probe * taps + tap);
            }
            records.set((shot * shape.steps + step) * shape.probes + probe, sum);
        }
    }
}
