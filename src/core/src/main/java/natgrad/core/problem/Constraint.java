package natgrad.core.problem;

import natgrad.core.linear.LinearOperator;

/** A PDE h(ρ, θ) = 0 that can be solved for ρ. */
public interface Constraint {
    Solved solve(double[] parameters);

    /**
     * The solution at one θ, with h linearised about it.
     *
     * @param linearisedSolve (∂h/∂ρ)⁻¹, whose transpose is the adjoint solve
     * @param parameterDerivative ∂h/∂θ
     */
    record Solved(double[] state, LinearOperator linearisedSolve, LinearOperator parameterDerivative) {}
}
