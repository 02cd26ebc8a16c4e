package natgrad.core.optimise;

import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;

/** Chooses the λ in JᵀMJ + λI. */
public interface Damping extends Resumable {
    Damping NONE = fixed(0);

    /** λ, given the curvature pᵀJᵀMJp / pᵀp along the solver's first direction. */
    double shift(double curvature);

    /** The same, for a solver that has Y = LJ and starts along p. */
    default double shift(LinearOperator y, double[] p) {
        return shift(Math.pow(Vectors.norm(y.apply(p)) / Vectors.norm(p), 2));
    }

    /** Hears of a direction, and of the point that an uncut step leads to. */
    default void expect(Evaluation from, double[] direction, double[] point) {}

    /** Hears where the step ended. */
    default void review(Evaluation reached) {}

    static Damping fixed(double lambda) {
        requireNotNegative(lambda);
        return _ -> lambda;
    }

    /** A share of the curvature, which does not depend on the problem's units. */
    static Damping relative(double share) {
        requireNotNegative(share);
        return curvature -> share * curvature;
    }

    /**
     * Levenberg–Marquardt: starts as {@code relative(firstShare)}, then follows how well each step did. Pair it with a
     * line search or geodesic acceleration, and take a new one for each run.
     */
    static Damping adaptive(double firstShare) {
        if (!(firstShare > 0) || Double.isInfinite(firstShare)) {
            throw new InputException("Adaptive damping must start from a positive share, not %s.", firstShare);
        }
        return new AdaptiveDamping(firstShare);
    }

    private static void requireNotNegative(double value) {
        if (!(value >= 0) || Double.isInfinite(value)) {
            throw new InputException("Damping must be a finite number, zero or more, not %s.", value);
        }
    }
}
