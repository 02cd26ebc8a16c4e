package natgrad.core.problem;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import natgrad.core.InputException;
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
        /** Several experiments on the same parameters, such as one for each source, with their states end to end. */
        public static Solved join(List<Solved> experiments) {
            if (experiments.isEmpty()) {
                throw new InputException("There must be at least one experiment to join.");
            }
            int[] starts = new int[experiments.size() + 1];
            for (int k = 0; k < experiments.size(); k++) {
                starts[k + 1] = Math.addExact(starts[k], experiments.get(k).state.length);
            }
            int size = starts[experiments.size()];
            int parameters = experiments.getFirst().parameterDerivative.columns();
            BiFunction<double[], Integer, double[]> part = (x, k) -> Arrays.copyOfRange(x, starts[k], starts[k + 1]);
            Function<IntFunction<double[]>, double[]> whole = parts -> {
                double[] x = new double[size];
                for (int k = 0; k < experiments.size(); k++) {
                    int length = starts[k + 1] - starts[k];
                    System.arraycopy(Vectors.requireSize(parts.apply(k), length), 0, x, starts[k], length);
                }
                return x;
            };
            return new Solved(
                    whole.apply(k -> experiments.get(k).state),
                    LinearOperator.of(
                            size,
                            size,
                            x -> whole.apply(
                                    k -> experiments.get(k).linearisedSolve.apply(part.apply(x, k))),
                            y -> whole.apply(
                                    k -> experiments.get(k).linearisedSolve.applyTranspose(part.apply(y, k)))),
                    LinearOperator.of(
                            size,
                            parameters,
                            v -> whole.apply(
                                    k -> experiments.get(k).parameterDerivative.apply(v)),
                            w -> IntStream.range(0, experiments.size())
                                    .mapToObj(k -> experiments
                                            .get(k)
                                            .parameterDerivative
                                            .applyTranspose(part.apply(w, k)))
                                    .reduce(new double[parameters], (sum, term) -> Vectors.add(sum, 1, term))));
        }
    }
}
