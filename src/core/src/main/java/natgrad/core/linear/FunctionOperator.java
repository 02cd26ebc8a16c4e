package natgrad.core.linear;

import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;

/** An operator made of functions, whose arguments and results it checks for size. */
record FunctionOperator(
        int rows,
        int columns,
        UnaryOperator<double[]> forward,
        UnaryOperator<double[]> backward,
        ToDoubleFunction<double[]> form)
        implements LinearOperator {
    @Override
    public double[] apply(double[] x) {
        return Vectors.requireSize(forward.apply(Vectors.requireSize(x, columns)), rows);
    }

    @Override
    public double[] applyTranspose(double[] y) {
        return Vectors.requireSize(backward.apply(Vectors.requireSize(y, rows)), columns);
    }

    @Override
    public double quadraticForm(double[] x) {
        return form.applyAsDouble(Vectors.requireSize(x, columns));
    }
}
