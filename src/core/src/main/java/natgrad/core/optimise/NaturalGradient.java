package natgrad.core.optimise;

import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/**
 * η solves (JᵀMJ + λI) η = −∇f on the free parameters.
 *
 * @param scaled whether η's own length is the step to try, as it is where M resembles the loss's Hessian in the state
 */
public record NaturalGradient(Metric metric, Damping damping, DirectionSolver solver, boolean scaled)
        implements Descent {
    public NaturalGradient(Metric metric, Damping damping, DirectionSolver solver) {
        this(metric, damping, solver, true);
    }

    /** Leaves the length to the line search, for a metric whose scale has nothing to do with the loss's. */
    public NaturalGradient unscaled() {
        return new NaturalGradient(metric, damping, solver, false);
    }

    @Override
    public Problem.Need need() {
        return Problem.Need.JACOBIAN;
    }

    @Override
    public Direction direction(Evaluation at, BudgetedProblem search) {
        damping.review(at);
        double[] direction =
                solver.solve(new NormalEquations(at, metric, damping, search.free(at), search.affordableProducts()));
        damping.expect(at, direction, search.bounds().project(Vectors.add(at.parameters(), 1, direction)));
        return new Direction(direction, scaled);
    }

    @Override
    public void exchange(StateSerialiser state) {
        damping.exchange(state);
        solver.exchange(state);
    }
}
