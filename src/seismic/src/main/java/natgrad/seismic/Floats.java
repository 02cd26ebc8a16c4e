package natgrad.seismic;

import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Arithmetic on {@code float[]}, the type of fields and traces. No method changes its arguments. */
public final class Floats {
    private Floats() {}

    public static float[] of(int size, IntToDoubleFunction entry) {
        float[] result = new float[size];
        for (int i = 0; i < size; i++) {
            result[i] = (float) entry.applyAsDouble(i);
        }
        return result;
    }

    public static float[] narrow(double[] x, double scale) {
        float[] result = new float[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = (float) (scale * x[i]);
        }
        return result;
    }

    public static double[] widen(float[] x, double scale) {
        double[] result = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = scale * x[i];
        }
        return result;
    }

    public static float[] scale(double scale, float[] x) {
        float[] result = new float[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = (float) (scale * x[i]);
        }
        return result;
    }

    public static float[] multiply(float[] x, float[] y) {
        float[] result = new float[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = x[i] * y[i];
        }
        return result;
    }

    /** All the parts in one vector. */
    public static double[] join(List<float[]> parts) {
        double[] joined = new double
                [Math.toIntExact(parts.stream().mapToLong(part -> part.length).sum())];
        int at = 0;
        for (float[] part : parts) {
            for (float entry : part) {
                joined[at++] = entry;
            }
        }
        return joined;
    }

    /** The sum of the squares of a range of entries. */
    public static double energy(float[] x, int from, int to) {
        return dot(x, x, from, to);
    }

    /** The sum of the products of a range of entries. */
    public static double dot(float[] x, float[] y, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += (double) x[i] * y[i];
        }
        return sum;
    }

    /** NaN if any entry is. */
    public static double maxAbs(float[] x) {
        // Without their signs, floats are ordered as their bits are, with NaN last. Integers compare faster.
        int largest = 0;
        for (float entry : x) {
            largest = Math.max(largest, Float.floatToRawIntBits(entry) & Integer.MAX_VALUE);
        }
        return Float.intBitsToFloat(largest);
    }
}
