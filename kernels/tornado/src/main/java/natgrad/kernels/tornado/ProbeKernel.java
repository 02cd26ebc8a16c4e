package natgrad.kernels.tornado;

import natgrad.kernels.InterpolationWeights;
import uk.ac.manchester.tornado.api.math.TornadoMath;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The part of a step that injects at the probes and records from them. */
final class ProbeKernel {
    // The index of a spread: its taps, each row's first probe, then where each probe's top lies in the field.
    static final int TAPS = 0;
    static final int ROW_START = 1;

    private ProbeKernel() {}

    /** How many of the probes that inject lie in these rows. */
    static int injectingIn(Shape shape, IntArray index, int shot, int backwards, int firstRow, int lastRow) {
        int rowStart = shape.index(shot, backwards) + ROW_START;
        return index.get(rowStart + lastRow + 1) - index.get(rowStart + firstRow);
    }

    /** What the probes that touch a cell emit: the sources' signal, or backwards the receivers' records. */
    static float inject(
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

    static void record(
            Shape shape,
            FloatArray levels,
            int now,
            IntArray index,
            FloatArray weights,
            FloatArray records,
            int shot,
            int step,
            int thread) {
        int spread = shape.index(shot, Shape.RECEIVERS);
        int taps = index.get(spread + TAPS);
        int count = index.get(spread + ROW_START + shape.rows());
        for (int probe = thread; probe < count; probe += shape.runs * shape.middleSize * shape.downSize) {
            int top = index.get(spread + shape.tops() + probe);
            float sum = 0;
            // A fixed count, or the compiler would spend registers on unrolling the loop sixteen times.
            for (int tap = 0; tap < InterpolationWeights.WIDTH; tap++) {
                if (tap < taps) {
                    sum += levels.get(now + top + tap)
                            * weights.get(shape.weights(shot, Shape.RECEIVERS) + probe * taps + tap);
                }
            }
            records.set((shot * shape.steps + step) * shape.probes + probe, sum);
        }
    }
}
