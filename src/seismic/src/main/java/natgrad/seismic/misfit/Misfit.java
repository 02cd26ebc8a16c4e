package natgrad.seismic.misfit;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How far a modelled gather is from an observed one. Several threads may call it at once. */
public interface Misfit {
    /**
     * A misfit at one modelled gather.
     *
     * @param derivative with respect to each modelled sample. It is the adjoint source.
     * @param gram applies M, a symmetric positive semidefinite approximation of the second derivative, to a change in
     *     the gather. The natural gradient's Gram operator is then JᵀMJ. Null where M is the identity.
     */
    record Value(
            double misfit, float[] derivative, @Nullable UnaryOperator<float[]> gram) {}

    /** Must not change its arguments. */
    Value measure(float[] modelled, float[] observed);

    /** This misfit after a linear filter F of the modelled gather. The observed one has already passed through F. */
    default Misfit after(UnaryOperator<float[]> filter, UnaryOperator<float[]> transpose) {
        return (modelled, observed) -> {
            Value inner = measure(filter.apply(modelled), observed);
            UnaryOperator<float[]> gram = inner.gram() == null ? UnaryOperator.identity() : inner.gram();
            return new Value(
                    inner.misfit(),
                    transpose.apply(inner.derivative()),
                    change -> transpose.apply(gram.apply(filter.apply(change))));
        };
    }
}
