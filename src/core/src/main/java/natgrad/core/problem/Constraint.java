package natgrad.core.problem;

import java.util.Arrays;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** A PDE h(ρ, θ) = 0 that can be solved for ρ. */
public interface Constraint {
    Solved solve(double[] parameters);

    /**
     * The solution at one θ, with h linearised about it.
     *
     * @param linearisedSolve (∂h/∂ρ)⁻¹, whose transpose is the adjoint solve
     * @param parameterDerivative ∂h/∂θ
     */
    record Solved(double[] state, LinearOperator linearisedSolve, LinearOperator parameterDerivative) {
        /** This experiment followed by another on the same parameters, such as a second source. */
        public Solved and(Solved other) {
            int split = state.length;
            int size = split + other.state.length;
            LinearOperator first =
                    LinearOperator.of(split, size, x -> Arrays.copyOf(x, split), y -> Arrays.copyOf(y, size));
            LinearOperator second = LinearOperator.of(
                    size - split,
                    size,
                    x -> Arrays.copyOfRange(x, split, size),
                    y -> Vectors.concatenate(new double[split], y));
            return new Solved(
                    Vectors.concatenate(state, other.state),
                    linearisedSolve.times(first).above(other.linearisedSolve.times(second)),
                    parameterDerivative.above(other.parameterDerivative));
        }
    }
}
