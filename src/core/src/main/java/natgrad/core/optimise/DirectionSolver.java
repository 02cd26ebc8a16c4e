package natgrad.core.optimise;

import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;

/** One way to get the natural-gradient direction from its equations. */
public interface DirectionSolver extends Resumable {
    double[] solve(NormalEquations equations);

    /** Matrix-free: CG on the Gram product. */
    static DirectionSolver of(ConjugateGradient cg) {
        return equations ->
                of(cg, LinearOperator.identity(equations.free().length)).solve(equations);
    }

    /** CG with a preconditioner that approximates the inverse of the Gram operator. */
    static DirectionSolver of(ConjugateGradient cg, LinearOperator preconditioner) {
        return equations -> cg.limitedTo(equations.affordableProducts())
                .solve(equations.operator(), equations.rightHandSide(), equations.restrict(preconditioner))
                .x();
    }
}
