package natgrad.kernels.tornado;

import static natgrad.kernels.tornado.Shape.DOWN;
import static natgrad.kernels.tornado.Shape.MIDDLE;
import static natgrad.kernels.tornado.Shape.SLOW;

import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/**
 * The terms of {@link Scheme}'s step at one cell: u⁺ = carried + c · force. The cell is {@code at} in a field, and
 * {@code cell} in the medium.
 */
final class Stencils {
    private Stencils() {}

    /** The force outside the layers, with no source: Tx u + Ty u + Tz u. */
    static float force(Shape shape, FloatArray now, FloatArray profiles, int at, int cell) {
        float u = now.get(at);
        float tx = term(shape, SLOW, now, profiles, at, cell, u);
        float tz = term(shape, DOWN, now, profiles, at, cell, u);
        return shape.volume ? tx + term(shape, MIDDLE, now, profiles, at, cell, u) + tz : tx + tz;
    }

    /** 2u − u⁻, which is what a cell outside the layers carries over. */
    static float carried(float u, float before) {
        return u + (u - before);
    }

    /** The force in a layer, with no source. It moves the cell's memory variables on by a step. */
    static float stretchedForce(
            Shape shape,
            FloatArray now,
            FloatArray profiles,
            FloatArray layers,
            int at,
            int shot,
            int i,
            int j,
            int z) {
        int cell = (i * shape.middleSize + j) * shape.downSize + z;
        float u = now.get(at);
        float tx = term(shape, SLOW, now, profiles, at, cell, u);
        float ty = shape.volume ? term(shape, MIDDLE, now, profiles, at, cell, u) : 0;
        float tz = term(shape, DOWN, now, profiles, at, cell, u);
        int inX = shape.memory(SLOW, shot, i, j, z);
        int inY = shape.memory(MIDDLE, shot, i, j, z);
        int inZ = shape.memory(DOWN, shot, i, j, z);
        int x = shape.clearance(SLOW, i) < 0 ? 1 : 0;
        int y = shape.volume && shape.clearance(MIDDLE, j) < 0 ? 1 : 0;
        int d = shape.clearance(DOWN, z) < 0 ? 1 : 0;
        // Each layer that a cell lies in lends it one integral: the stretch's, the inner one, then Σu.
        int integral = d > 0 ? inZ : y > 0 ? inY : inX;
        // Loaded before the fluxes store anything, so that the thread waits for memory once.
        float integrated = layers.get(integral);
        if (x > 0) {
            tx += fluxes(shape, SLOW, now, at, u, layers, inX, profiles, i);
        }
        if (y > 0) {
            ty += fluxes(shape, MIDDLE, now, at, u, layers, inY, profiles, j);
        }
        if (d > 0) {
            tz += fluxes(shape, DOWN, now, at, u, layers, inZ, profiles, z);
        }
        float ax = profiles.get(shape.profile(SLOW, i));
        float az = profiles.get(shape.profile(DOWN, z));
        float stretch = ax * tz + az * tx;
        if (shape.volume) {
            float ay = profiles.get(shape.profile(MIDDLE, j));
            stretch += (ax + az) * ty + ay * (tx + tz);
            if (x + y + d > 1) {
                int inner = y + d > 1 ? inY : inX;
                stretch += integrate(layers, inner, layers.get(inner), ay * az * tx + ax * (az * ty + ay * tz));
            }
        }
        return tx + ty + tz + integrate(layers, integral, integrated, stretch);
    }

    /** α u − β u⁻ − γ Σu, which is what a cell in a layer carries over. Where three layers meet, it adds u to Σu. */
    static float dampedCarried(
            Shape shape, FloatArray profiles, FloatArray layers, int shot, int i, int j, int z, float u, float before) {
        float rx = profiles.get(shape.profile(SLOW, i) + 1);
        float rz = profiles.get(shape.profile(DOWN, z) + 1);
        float beta = rx * rz;
        float level = (rx + rz - beta) * u;
        if (shape.volume) {
            float ry = profiles.get(shape.profile(MIDDLE, j) + 1);
            level = (beta + ry * (rx + rz - 2 * beta)) * u;
            beta *= ry;
            if (TornadoMath.max(
                            shape.clearance(SLOW, i),
                            TornadoMath.max(shape.clearance(MIDDLE, j), shape.clearance(DOWN, z)))
                    < 0) {
                int inX = shape.memory(SLOW, shot, i, j, z);
                float sum = layers.get(inX) + u;
                layers.set(inX, sum);
                level -= (1 - rx) * (1 - ry) * (1 - rz) * sum;
            }
        }
        return level + beta * (u - before);
    }

    /** One axis's second derivative, with its share of the density. */
    private static float term(Shape shape, int axis, FloatArray now, FloatArray profiles, int at, int cell, float u) {
        float sum = derivative(shape, axis, now, at, u);
        return shape.density ? sum + profiles.get(shape.potential(axis, cell)) * u : sum;
    }

    private static float derivative(Shape shape, int axis, FloatArray field, int at, float u) {
        float sum = shape.weight(axis, 0) * u;
        for (int distance = 1; distance <= shape.radius; distance++) {
            int apart = distance * shape.pitch(axis);
            sum += shape.weight(axis, distance) * (field.get(at - apart) + field.get(at + apart));
        }
        return sum;
    }

    /** φ[+½] − φ[−½]. The edge before a cell is stored with its sign reversed, so both edges take the same form. */
    private static float fluxes(
            Shape shape,
            int axis,
            FloatArray field,
            int at,
            float u,
            FloatArray layers,
            int state,
            FloatArray profiles,
            int node) {
        // All loads come before the stores, which the compiler could not move them past.
        float gainBefore = profiles.get(shape.profile(axis, node) + 2);
        float gainAfter = profiles.get(shape.profile(axis, node + 1) + 2);
        float driveBefore = gainBefore * (shape.edgeWeight(axis) * (u - field.get(at - shape.pitch(axis))));
        float driveAfter = gainAfter * (shape.edgeWeight(axis) * (u - field.get(at + shape.pitch(axis))));
        float before = layers.get(state + shape.layerCells(axis)) + driveBefore;
        float after = layers.get(state + 2 * shape.layerCells(axis)) + driveAfter;
        layers.set(state + shape.layerCells(axis), (1 - 2 * gainBefore) * before + driveBefore);
        layers.set(state + 2 * shape.layerCells(axis), (1 - 2 * gainAfter) * after + driveAfter);
        return before + after;
    }

    private static float integrate(FloatArray layers, int state, float before, float increment) {
        float integral = before + increment;
        layers.set(state, integral + increment);
        return integral;
    }
}
