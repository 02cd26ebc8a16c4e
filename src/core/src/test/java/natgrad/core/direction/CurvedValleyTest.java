package natgrad.core.direction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import natgrad.core.Axis;
import natgrad.core.matrix.Matrix;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.LineSearch;
import natgrad.core.optimise.NaturalGradient;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.Stopping;
import natgrad.core.problem.Loss;
import natgrad.core.problem.Model;
import natgrad.core.problem.Problem;
import natgrad.core.problem.StateProblem;
import org.junit.jupiter.api.Test;

/** Rosenbrock's valley with walls a hundred times steeper than usual. */
class CurvedValleyTest {
    private static final Stopping STOPPING =
            Stopping.afterIterations(2000).withTolerance(0).orWhen(iterate -> iterate.loss() < 1e-24);

    private static Iterate run(Optimizer optimizer, double amplitude) {
        Model valley = Model.explicit(
                x -> new double[] {amplitude * 1000 * (x[1] - x[0] * x[0]), amplitude * (1 - x[0])},
                x -> Matrix.of(2, 2, (i, j) -> amplitude * new double[][] {{-2000 * x[0], 1000}, {-1, 0}}[i][j]));
        Problem problem = new StateProblem(2, StateSpace.of(new Axis(2, 1)), valley, Loss.leastSquares(new double[2]));
        return optimizer.minimise(problem, new double[] {-1.2, 1}).last();
    }

    private static Optimizer natural(Damping damping, Stopping stopping) {
        return new Optimizer(new NaturalGradient(Metric.L2, damping, DenseSolver.qr()), new LineSearch(), stopping);
    }

    @Test
    void adaptiveDampingRecoversFromAStartThatStallsFixedDamping() {
        assertThat(run(natural(Damping.fixed(1e6), STOPPING), 1).loss()).isGreaterThan(1);
        assertThat(run(natural(Damping.adaptive(1), STOPPING), 1).parameters())
                .containsExactly(new double[] {1, 1}, within(1e-10));
    }

    @Test
    void adaptiveDampingDoesNotDependOnTheAmplitude() {
        Stopping stopping = Stopping.afterIterations(25);
        assertThat(run(natural(Damping.adaptive(1), stopping), 1e12).parameters())
                .containsExactly(
                        run(natural(Damping.adaptive(1), stopping), 1e-12).parameters(), within(1e-7));
    }

    @Test
    void geodesicAccelerationTakesFarFewerSteps() {
        Iterate bent = run(Geodesic.optimizer(Metric.L2, Damping.adaptive(1), DenseSolver.qr(), STOPPING), 1);
        assertThat(bent.parameters()).containsExactly(new double[] {1, 1}, within(1e-10));
        assertThat(bent.iteration())
                .isLessThan(run(natural(Damping.adaptive(1), STOPPING), 1).iteration() / 4);
    }
}
