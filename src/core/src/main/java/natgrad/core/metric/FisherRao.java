package natgrad.core.metric;

import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** M = diag(1/ρ), for a positive state ρ. */
public record FisherRao() implements Metric {
    @Override
    public MetricTensor at(StateSpace space, double[] state) {
        Densities.require("Fisher–Rao", space, state);
        int size = state.length;
        return new MetricTensor(
                LinearOperator.symmetric(size, x -> Vectors.divide(x, state)),
                LinearOperator.symmetric(size, x -> Vectors.of(size, i -> x[i] / Math.sqrt(state[i]))),
                LinearOperator.symmetric(size, x -> Vectors.of(size, i -> x[i] * Math.sqrt(state[i]))));
    }
}
