package natgrad.core.direction;

import java.util.Arrays;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Lsqr;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.MetricTensor;
import natgrad.core.optimise.DirectionSolver;
import natgrad.core.optimise.NormalEquations;
import natgrad.core.problem.StateEvaluation;

/** Matrix-free: LSQR on LJ. It needs a loss that is a function of the state. */
public record LsqrSolver(Lsqr lsqr) implements DirectionSolver {
    @Override
    public double[] solve(NormalEquations equations) {
        StateEvaluation at = StateEvaluation.from(equations.at(), "LSQR");
        double[] g = at.stateGradient()
                .orElseThrow(
                        () -> new InputException("LSQR needs a loss that is a function of the state alone. Use CG."));
        MetricTensor tensor = equations.metric().at(at.space(), at.state());
        LinearOperator y = tensor.root().times(at.jacobian()).times(LinearOperator.diagonal(equations.free()));
        double[] downhill = equations.rightHandSide();
        // This product spends the half of a Gram product that LSQR's last iteration saves.
        double shift = equations.damping().shift(y, downhill);
        LinearOperator damped = y.above(LinearOperator.identity(y.columns()).scaled(Math.sqrt(shift)));
        double[] b =
                Arrays.copyOf(Vectors.scale(-1, tensor.inverseRootTranspose().apply(g)), damped.rows());
        return lsqr.limitedTo(equations.affordableProducts())
                .solve(damped, b, downhill)
                .x();
    }
}
