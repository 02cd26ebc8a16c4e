package natgrad.core.optimise;

import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Evaluation;

/**
 * (JᵀMJ + λI) η = −∇f at one point, restricted to the free parameters.
 *
 * @param free 1 for each parameter that may move, 0 for the rest
 * @param affordableProducts the most Gram products that the budget allows
 */
public record NormalEquations(Evaluation at, Metric metric, Damping damping, double[] free, int affordableProducts) {
    public double[] rightHandSide() {
        return Vectors.scale(-1, Vectors.multiply(free, at.gradient()));
    }

    /** An operator on all parameters, cut down to the free ones. */
    public LinearOperator restrict(LinearOperator symmetric) {
        return symmetric.congruent(LinearOperator.diagonal(free));
    }

    /** The damped operator. Its first product fixes λ, so that relative damping costs no solve of its own. */
    public LinearOperator operator() {
        return new DampedOperator(restrict(at.gram(metric)), damping);
    }
}
