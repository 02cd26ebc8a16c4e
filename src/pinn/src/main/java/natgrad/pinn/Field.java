package natgrad.pinn;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import natgrad.core.InputException;

/** The unknown function u at one point, as a residual sees it. */
public final class Field {
    private final double[] point;
    private final Function<int[], Term> derivative;

    Field(double[] point, Function<int[], Term> derivative) {
        this.point = point;
        this.derivative = derivative;
    }

    /** The point's coordinate along an axis. */
    public double x(int axis) {
        return point[requireAxis(axis)];
    }

    /** A function's value at the point. */
    public double at(ToDoubleFunction<double[]> function) {
        return function.applyAsDouble(point);
    }

    public Term value() {
        return d();
    }

    /** The derivative along each of these axes in turn: d(0) is ∂u/∂x₀, and d(0, 1, 1) is ∂³u/∂x₀∂x₁². */
    public Term d(int... axes) {
        for (int axis : axes) {
            requireAxis(axis);
        }
        return derivative.apply(axes);
    }

    /** The sum of the second derivatives along every axis. */
    public Term laplacian() {
        Term sum = d(0, 0);
        for (int axis = 1; axis < point.length; axis++) {
            sum = sum.plus(d(axis, axis));
        }
        return sum;
    }

    private int requireAxis(int axis) {
        if (axis < 0 || axis >= point.length) {
            throw new InputException("A residual asks for axis %d, but the axes are 0 to %d.", axis, point.length - 1);
        }
        return axis;
    }
}
