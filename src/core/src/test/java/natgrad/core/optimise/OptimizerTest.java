package natgrad.core.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import natgrad.core.Axis;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;
import natgrad.core.problem.Bounds;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class OptimizerTest {
    /** Rosenbrock's valley as least squares. Its minimum is (1, 1), and it is undefined below y = −2. */
    private static final class Valley implements Problem {
        private final double amplitude;
        private double solves;

        Valley(double amplitude) {
            this.amplitude = amplitude;
        }

        @Override
        public int dimension() {
            return 2;
        }

        @Override
        public double solves() {
            return solves;
        }

        @Override
        public Evaluation evaluate(double[] x, Need need) {
            solves++;
            double[] state = Vectors.scale(amplitude, new double[] {10 * (x[1] - x[0] * x[0]), 1 - x[0]});
            LinearOperator j = LinearOperator.of(
                            2,
                            2,
                            v -> count(10 * v[1] - 20 * x[0] * v[0], -v[0]),
                            w -> count(-20 * x[0] * w[0] - w[1], 10 * w[0]))
                    .scaled(amplitude);
            return new Point(x, x[1] < -2 ? Double.NaN : Vectors.dot(state, state) / 2, state, j, new HashMap<>());
        }

        private double[] count(double... result) {
            solves++;
            return result;
        }
    }

    private record Point(
            double[] parameters, double loss, double[] state, LinearOperator j, Map<String, double[]> cache)
            implements Evaluation {
        @Override
        public double[] gradient() {
            return cache.computeIfAbsent("gradient", _ -> j.applyTranspose(state));
        }

        @Override
        public LinearOperator gram(Metric metric) {
            return metric.at(StateSpace.of(new Axis(2, 1)), state).operator().congruent(j);
        }
    }

    private static final double[] START = {-1.2, 1};

    private static Optimizer natural(double damping, Stopping stopping) {
        DirectionSolver cg = DirectionSolver.of(new ConjugateGradient(2, 0));
        return new Optimizer(new NaturalGradient(Metric.L2, Damping.relative(damping), cg), new LineSearch(), stopping);
    }

    @Test
    void naturalGradientFindsTheMinimumPastUndefinedTrials() {
        Optimizer.Result result = natural(0, Stopping.afterIterations(100)).minimise(new Valley(1), START);
        assertThat(result.last().parameters()).containsExactly(new double[] {1, 1}, within(1e-9));
    }

    @Test
    void boundsHold() {
        Bounds bounds = new Bounds(new double[] {-2, -2}, new double[] {0.5, 2});
        Optimizer.Result result = natural(0, Stopping.afterIterations(100).withTolerance(1e-9))
                .minimise(
                        new Valley(1),
                        START,
                        bounds,
                        iterate -> assertThat(iterate.parameters()[0]).isLessThanOrEqualTo(0.5));
        assertThat(result.last().parameters()).containsExactly(new double[] {0.5, 0.25}, within(1e-7));
    }

    @Test
    void fixedParametersNeverMove() {
        Bounds bounds = Bounds.none(2).fixing(i -> i == 0, START);
        Optimizer.Result result = new Optimizer(new SteepestDescent(), new LineSearch(), Stopping.afterIterations(30))
                .minimise(new Valley(1), START, bounds, _ -> {});
        assertThat(result.last().parameters()).containsExactly(new double[] {-1.2, 1.44}, within(1e-8));
    }

    @Property(tries = 40, seed = "5")
    void theBudgetIsNeverOverrun(@ForAll @IntRange(min = 2, max = 40) int budget) {
        Stopping stopping = Stopping.afterSolves(budget);
        for (Optimizer optimizer :
                List.of(natural(0.1, stopping), new Optimizer(new SteepestDescent(), new LineSearch(), stopping))) {
            Valley valley = new Valley(1);
            Optimizer.Result result = optimizer.minimise(valley, START);
            assertThat(result.reason()).isEqualTo(StopReason.BUDGET);
            assertThat(result.last().solves()).isEqualTo(valley.solves()).isLessThanOrEqualTo(budget);
        }
    }

    @Test
    void theIteratesDoNotDependOnTheAmplitude() {
        double[] loud = natural(0.01, Stopping.afterIterations(8))
                .minimise(new Valley(1e9), START)
                .last()
                .parameters();
        double[] quiet = natural(0.01, Stopping.afterIterations(8))
                .minimise(new Valley(1e-9), START)
                .last()
                .parameters();
        assertThat(loud).containsExactly(quiet, within(1e-9));
    }

    @Test
    void aZeroGradientOrAFailedSearchIsNotConvergence() {
        assertThat(natural(0, Stopping.afterIterations(5))
                        .minimise(new Valley(0), START)
                        .reason())
                .isEqualTo(StopReason.ZERO_GRADIENT);
        Descent uphill = new NaturalGradient(
                Metric.L2, Damping.NONE, equations -> equations.at().gradient());
        assertThat(new Optimizer(uphill, new LineSearch(), Stopping.afterIterations(5))
                        .minimise(new Valley(1), START)
                        .reason())
                .isEqualTo(StopReason.NO_PROGRESS);
    }
}
