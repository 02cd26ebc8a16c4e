package natgrad.core.problem;

import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;

/** A function f of the state. */
public interface Loss {
    Value at(double[] state);

    /** f and ∂f/∂ρ at one state. */
    record Value(double loss, double[] gradient) {}

    /** ½‖ρ − target‖². */
    static Loss leastSquares(double[] target) {
        return state -> {
            double[] residual = Vectors.subtract(state, target);
            return new Value(Vectors.dot(residual, residual) / 2, residual);
        };
    }

    /** ½(ρ − target)ᵀM(ρ − target), with M taken at the target. Its natural gradient under M is Gauss–Newton's. */
    static Loss leastSquares(double[] target, StateSpace space, Metric metric) {
        LinearOperator weight = metric.at(space, target).operator();
        return state -> {
            double[] residual = Vectors.subtract(state, target);
            double[] weighted = weight.apply(residual);
            return new Value(Vectors.dot(residual, weighted) / 2, weighted);
        };
    }
}
