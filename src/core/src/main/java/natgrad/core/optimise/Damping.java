package natgrad.core.optimise;

import natgrad.core.InputException;

/** Chooses the λ in JᵀMJ + λI. */
public interface Damping {
    Damping NONE = fixed(0);

    /** λ, given the curvature pᵀJᵀMJp / pᵀp along the solver's first direction. */
    double shift(double curvature);

    static Damping fixed(double lambda) {
        requireNotNegative(lambda);
        return _ -> lambda;
    }

    /** A share of the curvature, which does not depend on the problem's units. */
    static Damping relative(double share) {
        requireNotNegative(share);
        return curvature -> share * curvature;
    }

    private static void requireNotNegative(double value) {
        if (!(value >= 0) || Double.isInfinite(value)) {
            throw new InputException("Damping must be a finite number, zero or more, not %s.", value);
        }
    }
}
