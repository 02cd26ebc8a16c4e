package natgrad.core.optimise;

import java.util.function.UnaryOperator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/** η = −P∇f, for a symmetric positive definite preconditioner P. */
public final class SteepestDescent implements Descent {
    private final UnaryOperator<double[]> preconditioner;

    public SteepestDescent() {
        this.preconditioner = UnaryOperator.identity();
    }

    public SteepestDescent(LinearOperator preconditioner) {
        this.preconditioner = preconditioner::apply;
    }

    @Override
    public Problem.Need need() {
        return Problem.Need.GRADIENT;
    }

    @Override
    public Direction direction(Evaluation at, BudgetedProblem search) {
        double[] free = search.free(at);
        double[] uphill = Vectors.multiply(free, preconditioner.apply(Vectors.multiply(free, at.gradient())));
        return new Direction(Vectors.scale(-1, uphill), false);
    }
}
