package natgrad.core.metric;

import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;

/**
 * A metric at one state.
 *
 * @param operator M = LᵀL, symmetric and positive definite
 * @param root L, which may have more rows than columns
 * @param inverseRootTranspose (Lᵀ)⁺, or another right inverse of Lᵀ: all give the same direction
 */
public record MetricTensor(LinearOperator operator, LinearOperator root, LinearOperator inverseRootTranspose) {
    MetricTensor plus(MetricTensor other) {
        LinearOperator padding = LinearOperator.of(
                other.root.rows(), root.columns(), _ -> new double[other.root.rows()], _ -> new double[root.columns()]);
        return new MetricTensor(
                operator.plus(other.operator), root.above(other.root), inverseRootTranspose.above(padding));
    }

    MetricTensor scaled(double factor) {
        return new MetricTensor(
                operator.scaled(factor),
                root.scaled(Math.sqrt(factor)),
                inverseRootTranspose.scaled(1 / Math.sqrt(factor)));
    }

    static void requireFactor(double factor) {
        if (!(factor > 0) || Double.isInfinite(factor)) {
            throw new InputException("A metric can only be scaled by a positive number, not %s.", factor);
        }
    }
}
