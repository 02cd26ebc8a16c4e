package natgrad.core.metric;

import natgrad.core.linear.LinearOperator;

/**
 * A metric at one state.
 *
 * @param operator M = LᵀL, symmetric and positive definite
 * @param root L
 * @param inverseRootTranspose (Lᵀ)⁺
 */
public record MetricTensor(LinearOperator operator, LinearOperator root, LinearOperator inverseRootTranspose) {}
