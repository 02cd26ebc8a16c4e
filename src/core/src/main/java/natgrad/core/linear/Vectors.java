package natgrad.core.linear;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.InputException;

/** Arithmetic on {@code double[]}. No method changes its arguments. */
public final class Vectors {
    private Vectors() {}

    public static double[] of(int size, IntToDoubleFunction entry) {
        double[] result = new double[size];
        for (int i = 0; i < size; i++) {
            result[i] = entry.applyAsDouble(i);
        }
        return result;
    }

    public static double[] filled(int size, double value) {
        double[] result = new double[size];
        Arrays.fill(result, value);
        return result;
    }

    public static double[] gaussian(int size, RandomGenerator random) {
        return of(size, _ -> random.nextGaussian());
    }

    public static double dot(double[] x, double[] y) {
        requireSize(y, x.length);
        double sum = 0;
        for (int i = 0; i < x.length; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    public static double norm(double[] x) {
        return Math.sqrt(dot(x, x));
    }

    public static double maxAbs(double[] x) {
        double largest = 0;
        for (double entry : x) {
            largest = Math.max(largest, Math.abs(entry));
        }
        return largest;
    }

    /** x + a y. */
    public static double[] add(double[] x, double a, double[] y) {
        requireSize(y, x.length);
        double[] result = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = x[i] + a * y[i];
        }
        return result;
    }

    public static double[] subtract(double[] x, double[] y) {
        return add(x, -1, y);
    }

    public static double[] scale(double a, double[] x) {
        double[] result = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = a * x[i];
        }
        return result;
    }

    /** The entry-by-entry product. */
    public static double[] multiply(double[] x, double[] y) {
        requireSize(y, x.length);
        double[] result = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = x[i] * y[i];
        }
        return result;
    }

    /** The entry-by-entry quotient. */
    public static double[] divide(double[] x, double[] y) {
        requireSize(y, x.length);
        double[] result = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            result[i] = x[i] / y[i];
        }
        return result;
    }

    /** The sum of the entries from {@code start} up to, but not including, {@code end}. */
    public static double sum(double[] x, int start, int end) {
        double sum = 0;
        for (int i = start; i < end; i++) {
            sum += x[i];
        }
        return sum;
    }

    /** The middle value, or the upper of the two in the middle. */
    public static double median(double[] x) {
        double[] sorted = x.clone();
        Arrays.sort(sorted);
        return sorted[sorted.length / 2];
    }

    /** The least value at or below which half of the weight lies. */
    public static double median(double[] x, double[] weights) {
        double half = sum(weights, 0, weights.length) / 2;
        List<Integer> rising = IntStream.range(0, x.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> x[i]))
                .toList();
        for (int i : rising) {
            half -= weights[i];
            if (half <= 0) {
                return x[i];
            }
        }
        return x[rising.getLast()];
    }

    public static double[] concatenate(double[] x, double[] y) {
        double[] result = Arrays.copyOf(x, x.length + y.length);
        System.arraycopy(y, 0, result, x.length, y.length);
        return result;
    }

    /** ‖x − reference‖ / ‖reference‖. */
    public static double relativeError(double[] x, double[] reference) {
        return norm(subtract(x, reference)) / norm(reference);
    }

    public static double[] requireSize(double[] x, int size) {
        if (x.length != size) {
            throw new InputException("Expected a vector of %d entries, but it has %d.", size, x.length);
        }
        return x;
    }
}
