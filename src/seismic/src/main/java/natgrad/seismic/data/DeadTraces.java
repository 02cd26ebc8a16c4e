package natgrad.seismic.data;

import java.util.Arrays;
import natgrad.core.linear.Vectors;

/** Finds the traces that recorded nothing, whatever their headers say. */
final class DeadTraces {
    /** A trace is dead below this share of the median amplitude around it. */
    private static final double FAINT = 0.01;

    private static final int NEIGHBOURS = 3;

    private DeadTraces() {}

    /** Whether each trace of a gather is constant, or far fainter than those beside it. */
    static boolean[] in(float[] gather, int samples) {
        double[] amplitudes = Vectors.of(gather.length / samples, trace -> deviation(gather, trace * samples, samples));
        boolean[] dead = new boolean[amplitudes.length];
        for (int trace = 0; trace < dead.length; trace++) {
            double[] around = Arrays.stream(
                            amplitudes, Math.max(0, trace - NEIGHBOURS), Math.min(dead.length, trace + NEIGHBOURS + 1))
                    .sorted()
                    .toArray();
            dead[trace] = amplitudes[trace] <= FAINT * around[(around.length - 1) / 2];
        }
        return dead;
    }

    private static double deviation(float[] gather, int start, int samples) {
        double sum = 0;
        double squares = 0;
        for (int i = start; i < start + samples; i++) {
            double change = (double) gather[i] - gather[start];
            sum += change;
            squares += change * change;
        }
        return Math.sqrt(Math.max(0, squares - sum * sum / samples));
    }
}
