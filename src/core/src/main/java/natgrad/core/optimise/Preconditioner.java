package natgrad.core.optimise;

import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/**
 * An approximate inverse of the Gram operator, P = D^½ F D^½.
 *
 * @param diagonal D, which evens out how strongly the data depend on each parameter
 * @param filter F, symmetric and positive definite, for what no diagonal can do, such as damping smooth changes
 */
public record Preconditioner(double[] diagonal, LinearOperator filter) {
    public static Preconditioner none(int size) {
        return new Preconditioner(Vectors.filled(size, 1), LinearOperator.identity(size));
    }

    public LinearOperator operator() {
        return filter.congruent(LinearOperator.diagonal(Vectors.of(diagonal.length, i -> Math.sqrt(diagonal[i]))));
    }
}
