package natgrad.core.problem;

import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.matrix.Matrix;

/** The map from parameters θ to a state ρ. Give it in whichever of three forms you have. */
public interface Model {
    Linearisation at(double[] parameters);

    /** The state at one θ, and a way to get ∂ρ/∂θ there, which is called once at most. */
    record Linearisation(double[] state, Supplier<? extends LinearOperator> jacobian) {}

    /** From the state and its Jacobian, each as a function of θ. */
    static Model explicit(UnaryOperator<double[]> state, Function<double[], Matrix> jacobian) {
        return parameters -> new Linearisation(state.apply(parameters), () -> jacobian.apply(parameters));
    }

    /** From the state and the products (θ, v) ↦ Jv and (θ, w) ↦ Jᵀw. */
    static Model implicit(
            UnaryOperator<double[]> state, BinaryOperator<double[]> tangent, BinaryOperator<double[]> adjoint) {
        return parameters -> {
            double[] value = state.apply(parameters);
            return new Linearisation(
                    value,
                    () -> LinearOperator.of(
                            value.length,
                            parameters.length,
                            v -> tangent.apply(parameters, v),
                            w -> adjoint.apply(parameters, w)));
        };
    }

    /** From a constraint h(ρ, θ) = 0, for which J = −(∂h/∂ρ)⁻¹ ∂h/∂θ. */
    static Model constrained(Constraint constraint) {
        return parameters -> {
            Constraint.Solved solved = constraint.solve(parameters);
            return new Linearisation(
                    solved.state(),
                    () -> solved.linearisedSolve()
                            .times(solved.parameterDerivative())
                            .scaled(-1));
        };
    }

    /** The model whose state is a linear function of this one's, such as its values at some sensors. */
    default Model observedBy(LinearOperator observation) {
        return parameters -> {
            Linearisation whole = at(parameters);
            return new Linearisation(
                    observation.apply(whole.state()),
                    () -> observation.times(whole.jacobian().get()));
        };
    }
}
