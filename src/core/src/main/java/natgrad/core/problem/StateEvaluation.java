package natgrad.core.problem;

import java.util.Optional;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;

/** An evaluation that shows its state and Jacobian, so that solvers can work on LJ rather than on its square. */
public interface StateEvaluation extends Evaluation {
    StateSpace space();

    double[] state();

    /** J = ∂ρ/∂θ: a {@link natgrad.core.matrix.Matrix} where it is explicit. */
    LinearOperator jacobian();

    /** g = ∂f/∂ρ, if the loss is a function of the state alone. */
    Optional<double[]> stateGradient();

    /** The same evaluation, for a {@code user} that cannot do without its state. */
    static StateEvaluation from(Evaluation evaluation, String user) {
        if (evaluation instanceof StateEvaluation shown) {
            return shown;
        }
        throw new InputException(
                "%s needs the state and its Jacobian, but this problem gives only Gram products.", user);
    }

    @Override
    default LinearOperator gram(Metric metric) {
        return metric.at(space(), state()).operator().congruent(jacobian());
    }
}
