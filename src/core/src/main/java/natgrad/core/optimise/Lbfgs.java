package natgrad.core.optimise;

import java.util.function.UnaryOperator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/**
 * Limited-memory BFGS within bounds: the two-loop recursion on the free parameters, for use with a {@link LineSearch},
 * which projects the step. The initial inverse Hessian is γP, with γ = sᵀy / yᵀPy from the newest pair.
 */
public final class Lbfgs implements Descent {
    private static final int DEFAULT_MEMORY = 10;

    private static final double STRETCH = 4;

    private final SecantPairs pairs;
    private final UnaryOperator<double[]> preconditioner;
    private double[] lastPoint = {};
    private double[] lastGradient = {};
    private double stretch = 1;

    public Lbfgs() {
        this(DEFAULT_MEMORY);
    }

    public Lbfgs(int state) {
        this(state, UnaryOperator.identity());
    }

    /** With a symmetric positive definite P that approximates the inverse Hessian up to a factor. */
    public Lbfgs(int state, LinearOperator preconditioner) {
        this(state, preconditioner::apply);
    }

    private Lbfgs(int state, UnaryOperator<double[]> preconditioner) {
        this.pairs = new SecantPairs(state);
        this.preconditioner = preconditioner;
    }

    @Override
    public Problem.Need need() {
        return Problem.Need.GRADIENT;
    }

    @Override
    public Direction direction(Evaluation at, BudgetedProblem search) {
        remember(at);
        double[] free = search.free(at);
        double[] downhill = Vectors.multiply(free, Vectors.scale(-1, at.gradient()));
        return pairs.inverse(free, preconditioner)
                .map(inverse -> new Direction(Vectors.scale(stretch, inverse.apply(downhill)), true))
                .orElseGet(() -> new Direction(Vectors.multiply(free, preconditioner.apply(downhill)), false));
    }

    private void remember(Evaluation at) {
        if (lastPoint.length > 0) {
            boolean convex = pairs.add(
                    Vectors.subtract(at.parameters(), lastPoint), Vectors.subtract(at.gradient(), lastGradient));
            // A backtracking search never lengthens a step, so where the loss is concave the direction must grow.
            stretch = convex || pairs.isEmpty() ? 1 : STRETCH * stretch;
        }
        lastPoint = at.parameters();
        lastGradient = at.gradient();
    }

    @Override
    public void exchange(StateSerialiser state) {
        lastPoint = state.keep(lastPoint);
        lastGradient = state.keep(lastGradient);
        stretch = state.keep(stretch);
        pairs.exchange(state);
    }
}
