package natgrad.core.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Bounds;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BaselinesTest {
    /** A problem given by its loss and gradient alone. */
    private static final class Formula implements Problem {
        private record Point(double[] parameters, double loss, double[] gradient) implements Evaluation {
            @Override
            public LinearOperator gram(Metric metric) {
                throw new UnsupportedOperationException();
            }
        }

        private final int dimension;
        private final Function<double[], Point> formula;
        private int evaluations;

        Formula(int dimension, Function<double[], Point> formula) {
            this.dimension = dimension;
            this.formula = formula;
        }

        static Formula rosenbrock(int size, double amplitude) {
            return new Formula(size, x -> {
                double loss = 0;
                double[] gradient = new double[size];
                for (int i = 0; i + 1 < size; i++) {
                    double wall = x[i + 1] - x[i] * x[i];
                    loss += 100 * wall * wall + (1 - x[i]) * (1 - x[i]);
                    gradient[i] += -400 * x[i] * wall - 2 * (1 - x[i]);
                    gradient[i + 1] += 200 * wall;
                }
                return new Point(x, amplitude * loss, Vectors.scale(amplitude, gradient));
            });
        }

        static Formula bowl(double[] curvatures, Supplier<double[]> centre) {
            return new Formula(curvatures.length, x -> {
                double[] offset = Vectors.subtract(x, centre.get());
                double[] gradient = Vectors.multiply(curvatures, offset);
                return new Point(x, Vectors.dot(offset, gradient) / 2, gradient);
            });
        }

        @Override
        public int dimension() {
            return dimension;
        }

        @Override
        public Evaluation evaluate(double[] parameters, Need need) {
            evaluations++;
            return formula.apply(parameters);
        }

        @Override
        public double solves() {
            return evaluations;
        }
    }

    /** SciPy's L-BFGS-B gave the minima, and the evaluations that it took to come within 1e-8 of them. */
    @ParameterizedTest
    @CsvSource({
        "2, 2, 0.0, 45",
        "20, 2, 0.0, 132",
        "100, 2, 0.0, 597",
        "20, 0.8, 15.89998513402, 41",
        "100, 0.5, 96.68553161751, 31"
    })
    void lbfgsKeepsUpWithSciPy(int size, double upper, double minimum, int evaluations) {
        Stopping stopping = Stopping.afterIterations(1000).orWhen(iterate -> iterate.loss() < minimum + 1e-8);
        Optimizer.Result result = new Optimizer(new Lbfgs(), new LineSearch(), stopping)
                .minimise(
                        Formula.rosenbrock(size, 1),
                        Vectors.of(size, i -> i % 2 == 0 ? -1.2 : 1),
                        Bounds.between(size, -2, upper),
                        _ -> {});
        assertThat(result.reason()).isEqualTo(StopReason.CRITERION);
        assertThat(result.last().solves()).isLessThan(1.25 * evaluations);
    }

    @Test
    void lbfgsWithAnExactPreconditionerNeedsOnePair() {
        double[] curvatures = Vectors.of(30, i -> Math.pow(1.5, i));
        Descent descent = new Lbfgs(5, LinearOperator.diagonal(Vectors.of(30, i -> 7 / curvatures[i])));
        Optimizer.Result result = new Optimizer(descent, new LineSearch(), Stopping.afterIterations(2))
                .minimise(Formula.bowl(curvatures, () -> Vectors.filled(30, 2)), Vectors.of(30, i -> i));
        assertThat(result.last().parameters()).containsExactly(Vectors.filled(30, 2), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-30, 1, 1e30})
    void adamFollowsItsDefinitionAtAnyAmplitude(double amplitude) {
        double[] x = {-1.2, 1};
        double[] scales = {1, 0.5};
        Optimizer.Result result = new Optimizer(
                        new Adam(0.05, Adam.Decay.USUAL, scales), new FixedStep(1), Stopping.afterIterations(20))
                .minimise(Formula.rosenbrock(2, amplitude), x.clone());
        double[] mean = new double[2];
        double[] square = new double[2];
        for (int t = 1; t <= 20; t++) {
            double[] g =
                    Formula.rosenbrock(2, 1).evaluate(x, Problem.Need.GRADIENT).gradient();
            for (int i = 0; i < 2; i++) {
                mean[i] = 0.9 * mean[i] + 0.1 * g[i];
                square[i] = 0.999 * square[i] + 0.001 * g[i] * g[i];
                x[i] -= 0.05
                        * scales[i]
                        * mean[i]
                        / (1 - Math.pow(0.9, t))
                        / Math.sqrt(square[i] / (1 - Math.pow(0.999, t)));
            }
        }
        assertThat(result.last().parameters()).containsExactly(x, within(1e-7));
    }

    @Test
    void adamAveragesOutNoisyBatchesWithinBounds() {
        Random random = new Random(1);
        Problem noisy = Formula.bowl(
                new double[] {1, 1e4, 1}, () -> Vectors.add(new double[] {1, 2, 9}, 0.3, Vectors.gaussian(3, random)));
        Optimizer.Result result = new Optimizer(new Adam(0.01), new FixedStep(1), Stopping.afterIterations(2000))
                .minimise(noisy, new double[3], Bounds.between(3, 0, 3), _ -> {});
        assertThat(result.last().parameters()).containsExactly(new double[] {1, 2, 3}, within(0.1));
    }
}
