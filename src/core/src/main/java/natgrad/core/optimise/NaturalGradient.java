package natgrad.core.optimise;

import natgrad.core.metric.Metric;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/** η solves (JᵀMJ + λI) η = −∇f on the free parameters. */
public record NaturalGradient(Metric metric, Damping damping, DirectionSolver solver) implements Descent {
    @Override
    public Problem.Need need() {
        return Problem.Need.JACOBIAN;
    }

    @Override
    public Direction direction(Evaluation at, Search search) {
        double[] free = search.free(at);
        return new Direction(
                solver.solve(new NormalEquations(at, metric, damping, free, search.affordableProducts())), true);
    }
}
