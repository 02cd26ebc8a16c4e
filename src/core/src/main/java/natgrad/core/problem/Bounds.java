package natgrad.core.problem;

import java.util.function.IntPredicate;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/** A box that the parameters stay in. A parameter whose two bounds are equal is fixed. */
public record Bounds(double[] lower, double[] upper) {
    public Bounds {
        Vectors.requireSize(upper, lower.length);
        for (int i = 0; i < lower.length; i++) {
            if (!(lower[i] <= upper[i])) {
                throw new InputException(
                        "Parameter %d has bounds %s to %s, which leave no room.", i, lower[i], upper[i]);
            }
        }
    }

    public static Bounds none(int size) {
        return between(size, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    public static Bounds between(int size, double lower, double upper) {
        return new Bounds(Vectors.filled(size, lower), Vectors.filled(size, upper));
    }

    /** These bounds, with the chosen parameters held at the given values. */
    public Bounds fixing(IntPredicate fixed, double[] values) {
        return new Bounds(
                Vectors.of(lower.length, i -> fixed.test(i) ? values[i] : lower[i]),
                Vectors.of(upper.length, i -> fixed.test(i) ? values[i] : upper[i]));
    }

    public boolean isFixed(int parameter) {
        return lower[parameter] == upper[parameter];
    }

    /** The nearest point of the box. */
    public double[] project(double[] x) {
        Vectors.requireSize(x, lower.length);
        double[] projected = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            projected[i] = x[i] < lower[i] ? lower[i] : x[i] > upper[i] ? upper[i] : x[i];
        }
        return projected;
    }

    /** 1 for each parameter that may move, and 0 for those fixed or pressed against a bound by the gradient. */
    public double[] free(double[] x, double[] gradient) {
        double[] free = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            boolean held = isFixed(i) || (gradient[i] > 0 ? x[i] <= lower[i] : gradient[i] < 0 && x[i] >= upper[i]);
            free[i] = held ? 0 : 1;
        }
        return free;
    }
}
