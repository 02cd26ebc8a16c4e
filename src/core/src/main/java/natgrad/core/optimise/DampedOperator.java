package natgrad.core.optimise;

import java.util.function.DoubleSupplier;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** A + λI, where λ comes from the curvature of A along the first vector that it meets. */
final class DampedOperator implements LinearOperator {
    private final LinearOperator gram;
    private final Damping damping;
    private double shift = Double.NaN;

    DampedOperator(LinearOperator gram, Damping damping) {
        this.gram = gram;
        this.damping = damping;
    }

    @Override
    public int rows() {
        return gram.rows();
    }

    @Override
    public int columns() {
        return gram.columns();
    }

    @Override
    public double[] apply(double[] x) {
        double[] product = gram.apply(x);
        return Vectors.add(product, shift(x, () -> Vectors.dot(x, product)), x);
    }

    @Override
    public double[] applyTranspose(double[] y) {
        return apply(y);
    }

    @Override
    public double quadraticForm(double[] x) {
        double form = gram.quadraticForm(x);
        return form + shift(x, () -> form) * Vectors.dot(x, x);
    }

    private double shift(double[] x, DoubleSupplier form) {
        if (Double.isNaN(shift)) {
            double squaredNorm = Vectors.dot(x, x);
            if (squaredNorm == 0) {
                return 0;
            }
            shift = damping.shift(form.getAsDouble() / squaredNorm);
        }
        return shift;
    }
}
