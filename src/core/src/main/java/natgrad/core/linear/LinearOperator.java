package natgrad.core.linear;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import natgrad.core.InputException;

/**
 * A matrix known only by its action. Sums, products and scalings are lazy, so that JᵀMJ is written
 * {@code j.transpose().times(m).times(j)}. Applying an operator leaves its argument unchanged.
 */
public interface LinearOperator {
    int rows();

    int columns();

    double[] apply(double[] x);

    double[] applyTranspose(double[] y);

    /** xᵀAx. A Gram operator overrides it, since ‖LJx‖² needs no adjoint solve. */
    default double quadraticForm(double[] x) {
        return Vectors.dot(x, apply(x));
    }

    default LinearOperator transpose() {
        return of(columns(), rows(), this::applyTranspose, this::apply);
    }

    default LinearOperator times(LinearOperator right) {
        if (columns() != right.rows()) {
            throw new InputException("Cannot multiply %d columns by %d rows.", columns(), right.rows());
        }
        return of(rows(), right.columns(), x -> apply(right.apply(x)), y -> right.applyTranspose(applyTranspose(y)));
    }

    default LinearOperator plus(LinearOperator other) {
        if (rows() != other.rows() || columns() != other.columns()) {
            throw new InputException(
                    "Cannot add a %d × %d operator to a %d × %d one.",
                    other.rows(), other.columns(), rows(), columns());
        }
        return new FunctionOperator(
                rows(),
                columns(),
                x -> Vectors.add(apply(x), 1, other.apply(x)),
                y -> Vectors.add(applyTranspose(y), 1, other.applyTranspose(y)),
                x -> quadraticForm(x) + other.quadraticForm(x));
    }

    default LinearOperator scaled(double factor) {
        return new FunctionOperator(
                rows(),
                columns(),
                x -> Vectors.scale(factor, apply(x)),
                y -> Vectors.scale(factor, applyTranspose(y)),
                x -> factor * quadraticForm(x));
    }

    /** This operator's rows, followed by another's. */
    default LinearOperator above(LinearOperator lower) {
        return of(
                rows() + lower.rows(),
                columns(),
                x -> Vectors.concatenate(apply(x), lower.apply(x)),
                y -> Vectors.add(
                        applyTranspose(Arrays.copyOf(y, rows())),
                        1,
                        lower.applyTranspose(Arrays.copyOfRange(y, rows(), y.length))));
    }

    /** BᵀAB, where A is this symmetric operator. */
    default LinearOperator congruent(LinearOperator b) {
        return symmetric(b.columns(), b.transpose().times(this).times(b)::apply, x -> quadraticForm(b.apply(x)));
    }

    static LinearOperator of(int rows, int columns, UnaryOperator<double[]> apply, UnaryOperator<double[]> transpose) {
        return new FunctionOperator(rows, columns, apply, transpose, x -> Vectors.dot(x, apply.apply(x)));
    }

    static LinearOperator symmetric(int size, UnaryOperator<double[]> apply) {
        return of(size, size, apply, apply);
    }

    static LinearOperator symmetric(int size, UnaryOperator<double[]> apply, ToDoubleFunction<double[]> quadraticForm) {
        return new FunctionOperator(size, size, apply, apply, quadraticForm);
    }

    static LinearOperator identity(int size) {
        return symmetric(size, double[]::clone);
    }

    static LinearOperator diagonal(double[] entries) {
        return symmetric(entries.length, x -> Vectors.multiply(entries, x));
    }
}
