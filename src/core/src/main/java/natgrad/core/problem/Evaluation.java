package natgrad.core.problem;

import natgrad.core.linear.LinearOperator;
import natgrad.core.metric.Metric;

/** A problem at one θ. It owns whatever its derivatives reuse, such as stored wavefields, until it is closed. */
public interface Evaluation extends AutoCloseable {
    double[] parameters();

    double loss();

    /** ∇θf, computed once. */
    double[] gradient();

    /** JᵀMJ, where J is the Jacobian of the state. */
    LinearOperator gram(Metric metric);

    @Override
    default void close() {}
}
