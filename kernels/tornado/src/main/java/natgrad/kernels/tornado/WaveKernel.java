package natgrad.kernels.tornado;

import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.Scheme.HALO;
import static natgrad.kernels.Scheme.LAYER;

import natgrad.kernels.Probes;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * The step of {@link Scheme} for a batch of shots, with injection, recording, the layers, storing, scattering and
 * imaging all in one launch. A thread owns one cell and its memory variables, so no thread waits for another.
 *
 * <p>TornadoVM compiles scalar arguments in as constants. Whatever changes between launches is read from the control
 * array. It also miscompiles loops that copy one variable to another, so loops here only accumulate.
 */
final class WaveKernel {
    // The control array. A step reads the clock at its own parity and writes the other, which no thread is reading.
    static final int CLOCK = 0;
    static final int LAUNCHES = 2;
    static final int MODE = 3;
    static final int STORE = 4;
    static final int SHOTS = 5;
    static final int FIRST = 6;
    static final int END = 7;
    static final int FIRST_WINDOW = 8;
    static final int STORED_WINDOWS = 9;
    static final int CONTROL_LENGTH = 10;

    // The modes: a lane's kinds of sweep, and the two ways to copy a checkpoint.
    static final int FORWARD = 0;
    static final int STORING = 1;
    static final int REPLAY = 2;
    static final int BORN = 3;
    static final int ADJOINT = 4;
    static final int SAVE = 5;
    static final int RESTORE = 6;

    // The planes of the medium array.
    static final int MEDIUM = 0;
    static final int SCATTERER = 1;
    static final int POTENTIALS = 2;

    // Bits of the features.
    static final int FREE_SURFACE = 1;
    static final int DENSITY = 2;

    // An axis's profile: the stencil, the edge weight, then each node's damping, decay and edge gain together.
    static final int EDGE_WEIGHT = HALO + 1;
    static final int NODES = HALO + 2;

    // A probe index: the taps, the depths that any probe touches, each row's start, then each probe's top.
    static final int TAPS = 0;
    static final int SHALLOWEST = 1;
    static final int DEEPEST = 2;
    static final int ROW_START = 3;

    private WaveKernel() {}

    static int plane(int rows, int depth) {
        return (rows + 2 * HALO + 1) * (depth + COLUMN);
    }

    /** Three memory variables for each cell of the two layers on each axis. */
    static int layerCells(int rows, int depth) {
        return 3 * 2 * LAYER * (rows + depth);
    }

    static int profileLength(int size) {
        return NODES + 3 * (size + 1);
    }

    static int indexLength(int rows, int probes) {
        return ROW_START + rows + 1 + probes;
    }

    /** The sources' weights, the receivers', then the signal. */
    static int weightsLength(int probes, int steps) {
        return 2 * probes * Probes.WIDTH + steps;
    }

    /** Launch n records the field that step n − 1 made, then makes step n. Those outside the segment only count. */
    static void advance(
            KernelContext context,
            IntArray control,
            FloatArray fields,
            FloatArray layers,
            FloatArray medium,
            FloatArray profiles,
            IntArray spans,
            IntArray probeIndex,
            FloatArray probeWeights,
            FloatArray records,
            FloatArray store,
            FloatArray image,
            int rows,
            int depth,
            int steps,
            int stride,
            int probes,
            int radius,
            int features,
            int parity) {
        int z = context.globalIdx;
        int row = context.globalIdy;
        int shot = context.globalIdz;
        int launch = control.get(CLOCK + parity);
        int mode = control.get(MODE);
        if (z + row + shot == 0) {
            control.set(CLOCK + 1 - parity, launch + 1);
            control.set(LAUNCHES, control.get(LAUNCHES) + 1);
        }
        if (row >= rows || launch < control.get(FIRST) || launch > control.get(END)) {
            return;
        }
        int pitch = depth + COLUMN;
        int rowAt = (2 * shot + parity) * plane(rows, depth) + (row + HALO) * pitch + COLUMN;
        int sources = 2 * shot * indexLength(rows, probes);
        int receivers = sources + indexLength(rows, probes);
        int sourceWeights = shot * weightsLength(probes, steps);
        int receiverWeights = sourceWeights + probes * Probes.WIDTH;
        if (mode != ADJOINT && mode != REPLAY && launch > control.get(FIRST)) {
            int taps = probeIndex.get(receivers + TAPS);
            int end = probeIndex.get(receivers + ROW_START + row + 1);
            for (int probe = probeIndex.get(receivers + ROW_START + row) + z; probe < end; probe += depth) {
                int top = rowAt + probeIndex.get(receivers + ROW_START + rows + 1 + probe);
                float sum = 0;
                for (int tap = 0; tap < taps; tap++) {
                    sum += fields.get(top + tap) * probeWeights.get(receiverWeights + probe * taps + tap);
                }
                records.set((shot * steps + launch - 1) * probes + probe, sum);
            }
        }
        if (launch == control.get(END)) {
            return;
        }
        int time = mode == ADJOINT ? steps - 1 - launch : launch;
        int window = shot * (steps / stride) + time / stride;
        int span = 2 * (window * (depth / COLUMN) + z / COLUMN);
        if (row < spans.get(span) || row >= spans.get(span + 1)) {
            return;
        }

        int at = rowAt + z;
        int cell = row * depth + z;
        int cells = rows * depth;
        int down = profileLength(rows);
        float u = fields.get(at);
        float dxx = derivative(fields, at, pitch, profiles, 0, radius);
        float dzz = derivative(fields, at, 1, profiles, down, radius);
        if ((features & DENSITY) != 0) {
            dxx += medium.get(POTENTIALS * cells + cell) * u;
            dzz += medium.get((POTENTIALS + 1) * cells + cell) * u;
        }
        boolean inSide = row < LAYER || row >= rows - LAYER;
        boolean inCap = z < LAYER || z >= depth - LAYER;
        int sideSize = 2 * LAYER * depth;
        int capSize = 2 * LAYER * rows;
        int side = shot * layerCells(rows, depth) + inLayers(row, rows) * depth + z;
        int cap = shot * layerCells(rows, depth) + 3 * sideSize + row * 2 * LAYER + inLayers(z, depth);
        if (inSide) {
            dxx += fluxes(fields, at, pitch, layers, side, sideSize, profiles, 0, row);
        }
        if (inCap) {
            dzz += fluxes(fields, at, 1, layers, cap, capSize, profiles, down, z);
        }
        float force = dxx + dzz;
        float decayX = 1;
        float decayZ = 1;
        if (inSide) {
            force += integrate(layers, side, profiles.get(NODES + 3 * row) * dzz);
            decayX = profiles.get(NODES + 3 * row + 1);
        }
        if (inCap) {
            force += integrate(layers, cap, profiles.get(down + NODES + 3 * z) * dxx);
            decayZ = profiles.get(down + NODES + 3 * z + 1);
        }
        if (mode != BORN) {
            int index = mode == ADJOINT ? receivers : sources;
            if (z >= probeIndex.get(index + SHALLOWEST) && z <= probeIndex.get(index + DEEPEST)) {
                int taps = probeIndex.get(index + TAPS);
                int end = probeIndex.get(index + ROW_START + row + 1);
                for (int probe = probeIndex.get(index + ROW_START + row); probe < end; probe++) {
                    int tap = z - probeIndex.get(index + ROW_START + rows + 1 + probe);
                    if (tap >= 0 && tap < taps) {
                        if (mode == ADJOINT) {
                            force += probeWeights.get(receiverWeights + probe * taps + tap)
                                    * records.get((shot * steps + time) * probes + probe);
                        } else {
                            force += probeWeights.get(sourceWeights + probe * taps + tap)
                                    * probeWeights.get(receiverWeights + probes * Probes.WIDTH + time);
                        }
                    }
                }
            }
        }

        int other = at + (1 - 2 * parity) * plane(rows, depth);
        float q = medium.get(MEDIUM * cells + cell) * force;
        float decay = decayX * decayZ;
        float next = decay * (u - fields.get(other)) + q + (decayX + decayZ - decay) * u;
        if (mode != FORWARD && time % stride == 0) {
            int stored = control.get(STORE)
                    + (shot * control.get(STORED_WINDOWS) + time / stride - control.get(FIRST_WINDOW)) * cells
                    + cell;
            if (mode == STORING || mode == REPLAY) {
                store.set(stored, q);
            } else if (mode == BORN) {
                next += medium.get(SCATTERER * cells + cell) * store.get(stored);
            } else {
                image.set(shot * cells + cell, image.get(shot * cells + cell) + next * store.get(stored));
            }
        }
        fields.set(other, next);
        if ((features & FREE_SURFACE) != 0 && z > LAYER && z < LAYER + HALO) {
            fields.set(other - 2 * (z - LAYER), -next);
        }
    }

    private static int inLayers(int index, int size) {
        return index < LAYER ? index : index - size + 2 * LAYER;
    }

    private static float derivative(FloatArray fields, int at, int next, FloatArray profiles, int axis, int radius) {
        float sum = profiles.get(axis) * fields.get(at);
        for (int distance = 1; distance <= radius; distance++) {
            sum += profiles.get(axis + distance)
                    * (fields.get(at - distance * next) + fields.get(at + distance * next));
        }
        return sum;
    }

    /** φ[+½] − φ[−½]. The edge before a cell is stored with its sign reversed, so both edges take the same form. */
    private static float fluxes(
            FloatArray fields,
            int at,
            int next,
            FloatArray layers,
            int state,
            int size,
            FloatArray profiles,
            int axis,
            int node) {
        float u = fields.get(at);
        float weight = profiles.get(axis + EDGE_WEIGHT);
        int gain = axis + NODES + 3 * node + 2;
        return flux(layers, state + size, profiles.get(gain), weight * (u - fields.get(at - next)))
                + flux(layers, state + 2 * size, profiles.get(gain + 3), weight * (u - fields.get(at + next)));
    }

    private static float flux(FloatArray layers, int state, float gain, float slope) {
        float flux = layers.get(state) + gain * slope;
        layers.set(state, (1 - 2 * gain) * flux + gain * slope);
        return flux;
    }

    private static float integrate(FloatArray layers, int state, float increment) {
        float integral = layers.get(state) + increment;
        layers.set(state, integral + increment);
        return integral;
    }
}
