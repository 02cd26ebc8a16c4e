package natgrad.core.direction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Lsqr;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;
import natgrad.core.metric.FisherRao;
import natgrad.core.metric.HomogeneousSobolev;
import natgrad.core.metric.Metric;
import natgrad.core.metric.Sobolev;
import natgrad.core.metric.StateSpace;
import natgrad.core.metric.Wasserstein;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.DirectionSolver;
import natgrad.core.optimise.LineSearch;
import natgrad.core.optimise.NaturalGradient;
import natgrad.core.optimise.NormalEquations;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.StopReason;
import natgrad.core.optimise.Stopping;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Loss;
import natgrad.core.problem.Model;
import natgrad.core.problem.Problem;
import natgrad.core.problem.StateEvaluation;
import natgrad.core.problem.StateProblem;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectionsTest {
    private static final ConjugateGradient CG = new ConjugateGradient(500, 1e-13);
    private static final List<List<Axis>> GRIDS = List.of(
            List.of(new Axis(24, 0.3)),
            List.of(new Axis(4, 0.5), new Axis(6, 0.2)),
            List.of(new Axis(2, 1), new Axis(4, 0.7), new Axis(3, 2)));
    private static final int STATES = 24;
    private static final Map<Metric, Function<Oracle, RealMatrix>> METRICS = Map.of(
            Metric.L2,
            Oracle::identity,
            new Sobolev(1),
            oracle -> oracle.sobolev(1),
            new Sobolev(-1),
            oracle -> oracle.sobolev(-1),
            new Sobolev(0.6),
            oracle -> oracle.sobolev(0.6),
            new HomogeneousSobolev(1),
            oracle -> oracle.homogeneous(1),
            new HomogeneousSobolev(-1.3),
            oracle -> oracle.homogeneous(-1.3),
            new FisherRao(),
            Oracle::fisherRao,
            new Wasserstein(),
            Oracle::wasserstein,
            new Wasserstein().plus(new Sobolev(1).scaled(0.2)),
            oracle -> oracle.wasserstein().add(oracle.sobolev(1).scalarMultiply(0.2)));

    /** A random Jacobian of a given rank, at a random positive state. */
    private record Case(List<Axis> axes, double[][] jacobian, double[] state, double[] target) {
        static Case of(int grid, int parameters, int rank, long seed) {
            Random random = new Random(seed);
            Matrix product = Matrix.of(STATES, rank, (_, _) -> random.nextGaussian())
                    .product(Matrix.of(rank, parameters, (i, j) -> (i == j ? 1 : 0) + 0.1 * random.nextGaussian()));
            double[][] rows = IntStream.range(0, STATES)
                    .mapToObj(product.transpose()::column)
                    .toArray(double[][]::new);
            return new Case(
                    GRIDS.get(grid), rows, random.doubles(STATES, 0.1, 2).toArray(), Vectors.gaussian(STATES, random));
        }

        int parameters() {
            return jacobian[0].length;
        }

        StateProblem problem(boolean explicit) {
            Matrix j = Matrix.of(STATES, parameters(), (row, column) -> jacobian[row][column]);
            UnaryOperator<double[]> affine = x -> Vectors.add(state, 1, j.apply(x));
            Model model = explicit
                    ? Model.explicit(affine, _ -> j)
                    : Model.implicit(affine, (_, v) -> j.apply(v), (_, w) -> j.applyTranspose(w));
            return new StateProblem(parameters(), new StateSpace(1, axes), model, Loss.leastSquares(target));
        }

        StateEvaluation at(boolean explicit) {
            return problem(explicit).evaluate(new double[parameters()], Problem.Need.JACOBIAN);
        }

        void check(Evaluation at, double shift, DirectionSolver... solvers) {
            METRICS.forEach((metric, definition) -> {
                double[] expected =
                        Oracle.direction(jacobian, definition.apply(new Oracle(axes, state)), shift, at.gradient());
                for (int s = 0; s < solvers.length; s++) {
                    double[] actual = solvers[s].solve(new NormalEquations(
                            at, metric, Damping.fixed(shift), Vectors.filled(parameters(), 1), Integer.MAX_VALUE));
                    assertThat(Vectors.relativeError(actual, expected))
                            .as("%s, solver %d", metric, s)
                            .isLessThan(1e-8);
                }
            });
        }
    }

    /** A loss that is not a function of the state, as in the paper's PINN. */
    private record WithoutStateGradient(
            double[] parameters,
            double loss,
            double[] gradient,
            StateSpace space,
            double[] state,
            LinearOperator jacobian)
            implements StateEvaluation {
        @Override
        public Optional<double[]> stateGradient() {
            return Optional.empty();
        }
    }

    /** A problem that shows only Gram products, as the wave problem does. */
    private record Opaque(double[] parameters, double loss, double[] gradient, Evaluation inner) implements Evaluation {
        @Override
        public LinearOperator gram(Metric metric) {
            return inner.gram(metric);
        }
    }

    private static DirectionSolver[] everySolver() {
        return new DirectionSolver[] {
            new LsqrSolver(new Lsqr(500, 1e-13)),
            DirectionSolver.of(CG),
            new LowRank(3, 1).preconditioning(CG),
            new LowRank(40, 1),
            DenseSolver.qr(),
            DenseSolver.pivotedQr(),
            DenseSolver.truncatedSvd(),
            DenseSolver.cholesky(),
            DenseSolver.stateSide()
        };
    }

    @Property(tries = 24, seed = "11")
    void everySolverAgreesWithTheOracleUnderEveryMetric(
            @ForAll @IntRange(max = 2) int grid, @ForAll boolean explicit, @ForAll boolean damped, @ForAll long seed) {
        Case problem = Case.of(grid, 7, 7, seed);
        problem.check(problem.at(explicit), damped ? 0.3 : 0, everySolver());
    }

    @ParameterizedTest
    @CsvSource({"10, 4", "60, 24", "60, 9"})
    void rankDeficientJacobiansGiveTheMinimumNormDirection(int parameters, int rank) {
        Case problem = Case.of(1, parameters, rank, 5);
        for (double shift : new double[] {0, 0.3}) {
            problem.check(
                    problem.at(false),
                    shift,
                    DenseSolver.pivotedQr(),
                    DenseSolver.truncatedSvd(),
                    DenseSolver.stateSide(),
                    new LowRank(rank + 5, 2),
                    new LsqrSolver(new Lsqr(500, 1e-13)));
        }
        assertThatThrownBy(() -> problem.check(problem.at(true), 0, DenseSolver.qr()))
                .hasMessageContaining("pivotedQr()");
    }

    @ParameterizedTest
    @CsvSource({"7, 7, 0", "7, 7, 0.3", "40, 24, 0.3"})
    void theGradientAloneIsEnoughForAllButLsqr(int parameters, int rank, double shift) {
        Case problem = Case.of(2, parameters, rank, 6);
        StateEvaluation at = problem.at(true);
        double[] gradient = Vectors.gaussian(parameters, new Random(1));
        DirectionSolver[] solvers = everySolver();
        for (Evaluation partial : List.of(
                new WithoutStateGradient(at.parameters(), 0, gradient, at.space(), at.state(), at.jacobian()),
                new Opaque(at.parameters(), 0, gradient, at))) {
            problem.check(partial, shift, Arrays.copyOfRange(solvers, 1, solvers.length));
            assertThatThrownBy(() -> problem.check(partial, shift, solvers[0])).hasMessageContaining("LSQR needs");
        }
    }

    @Test
    void solversAgreeOnRelativeDampingAndHeldParameters() {
        StateEvaluation at = Case.of(0, 6, 6, 7).at(true);
        NormalEquations equations = new NormalEquations(
                at, new Wasserstein(), Damping.relative(0.1), new double[] {1, 0, 1, 1, 0, 1}, Integer.MAX_VALUE);
        double[] expected = DirectionSolver.of(CG).solve(equations);
        for (DirectionSolver solver : everySolver()) {
            double[] actual = solver.solve(equations);
            assertThat(Vectors.relativeError(actual, expected)).isLessThan(1e-8);
            assertThat(Math.abs(actual[1]) + Math.abs(actual[4])).isZero();
        }
    }

    @Test
    void theLowRankPreconditionerSavesIterationsOnAFallingSpectrum() {
        Random random = new Random(2);
        Matrix j = Matrix.of(80, 60, (_, column) -> random.nextGaussian() * Math.pow(0.6, column));
        Evaluation at = new StateProblem(
                        60,
                        StateSpace.of(new Axis(80, 1)),
                        Model.explicit(j::apply, _ -> j),
                        Loss.leastSquares(Vectors.gaussian(80, random)))
                .evaluate(new double[60], Problem.Need.JACOBIAN);
        NormalEquations equations = new NormalEquations(at, Metric.L2, Damping.fixed(1e-7), Vectors.filled(60, 1), 32);
        double[] exact = DenseSolver.qr().solve(equations);
        assertThat(Vectors.relativeError(new LowRank(26, 1).preconditioning(CG).solve(equations), exact))
                .isLessThan(1e-5);
        assertThat(Vectors.relativeError(DirectionSolver.of(CG).solve(equations), exact))
                .isGreaterThan(0.1);
    }

    @Property(tries = 25, seed = "12")
    void noSolverOverrunsTheBudget(@ForAll @IntRange(min = 2, max = 30) int budget) {
        Stopping stopping = Stopping.afterSolves(budget);
        Stream.concat(
                        Arrays.stream(everySolver())
                                .map(solver -> new Optimizer(
                                        new NaturalGradient(Metric.L2, Damping.relative(1), solver),
                                        new LineSearch(),
                                        stopping)),
                        Stream.of(Geodesic.optimizer(Metric.L2, Damping.relative(1), DenseSolver.qr(), stopping)))
                .forEach(optimizer -> {
                    Problem problem = Case.of(0, 7, 7, 8).problem(false);
                    assertThat(optimizer.minimise(problem, new double[7]).reason())
                            .isEqualTo(StopReason.BUDGET);
                    assertThat(problem.solves()).isLessThanOrEqualTo(budget);
                });
    }

    @Test
    void anOversizedMatrixIsRefusedAtOnce() {
        assertThatThrownBy(() -> Matrix.of(LinearOperator.identity(100_000)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("Use CG");
    }
}
