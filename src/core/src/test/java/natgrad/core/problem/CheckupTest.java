package natgrad.core.problem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;
import natgrad.core.metric.Sobolev;
import natgrad.core.metric.StateSpace;
import org.junit.jupiter.api.Test;

class CheckupTest {
    private static final double[] POINT = {0.5, 1, 2};
    private static final StateSpace SPACE = StateSpace.of(new Axis(3, 1));
    private static final Loss LOSS = Loss.leastSquares(new double[] {3, -1, 2});

    private static List<String> faults(double tangentError, double adjointError) {
        Model squares = Model.implicit(
                x -> Vectors.multiply(x, x),
                (x, v) -> Vectors.scale(2 * tangentError, Vectors.multiply(x, v)),
                (x, w) -> Vectors.scale(2 * adjointError, Vectors.multiply(x, w)));
        return Checkup.of(new StateProblem(3, SPACE, squares, LOSS), POINT, 1e-3)
                .faults();
    }

    @Test
    void eachFaultIsNamed() {
        assertThat(faults(1, 1)).isEmpty();
        assertThat(faults(1, 1.001))
                .anyMatch(fault -> fault.contains("not the transpose"))
                .noneMatch(fault -> fault.contains("of the state"));
        assertThat(faults(1.001, 1.001))
                .anyMatch(fault -> fault.contains("of the state"))
                .noneMatch(fault -> fault.contains("transpose"));
    }

    @Test
    void aConstraintGivesTheDerivativeOfItsSolution() {
        // h = exp(ρ) − θ, so ρ = log θ.
        Model logarithm = Model.constrained(x -> new Constraint.Solved(
                Vectors.of(3, i -> Math.log(x[i])),
                LinearOperator.diagonal(Vectors.of(3, i -> 1 / x[i])),
                LinearOperator.identity(3).scaled(-1)));
        Model observed = logarithm.observedBy(Matrix.of(3, 3, (i, j) -> i + 2 * j * j));
        StateProblem problem = new StateProblem(3, SPACE, observed, Loss.leastSquares(POINT, SPACE, new Sobolev(1)));
        assertThat(Checkup.of(problem, POINT, 1e-3).faults()).isEmpty();
    }

    @Test
    void manyExperimentsOfUnequalSizesJoin() {
        // Experiment k sees the first 1 + k % 3 parameters, through h = k·exp(ρ) − θ.
        Model logarithms = Model.constrained(x -> Constraint.Solved.join(IntStream.rangeClosed(1, 6000)
                .mapToObj(k -> new Constraint.Solved(
                        Vectors.of(1 + k % 3, i -> Math.log(x[i] / k)),
                        LinearOperator.diagonal(Vectors.of(1 + k % 3, i -> 1 / x[i])),
                        Matrix.of(1 + k % 3, 3, (i, j) -> i == j ? -1 : 0)))
                .toList()));
        assertThat(logarithms.at(POINT).state()).startsWith(Math.log(0.5), 0, Math.log(0.25), Math.log(0.5), 0);
        StateProblem problem = new StateProblem(
                3, StateSpace.of(new Axis(12_000, 1)), logarithms, Loss.leastSquares(new double[12_000]));
        assertThat(Checkup.of(problem, POINT, 1e-3).faults()).isEmpty();
    }

    @Test
    void wrongSizesAreNamed() {
        Model tooWide = Model.explicit(x -> x, _ -> new Matrix(3, 4));
        assertThatThrownBy(() -> Checkup.of(new StateProblem(3, SPACE, tooWide, LOSS), POINT, 1e-3))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("3 × 4");
    }
}
