package natgrad.cli.reproduce;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import natgrad.core.Axis;
import natgrad.core.direction.DenseSolver;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;
import natgrad.core.metric.Differences;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;
import natgrad.core.metric.Wasserstein;
import natgrad.core.optimise.BudgetedProblem;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.Descent;
import natgrad.core.optimise.FixedStep;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.NaturalGradient;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.SteepestDescent;
import natgrad.core.optimise.Stopping;
import natgrad.core.problem.Bounds;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Loss;
import natgrad.core.problem.Model;
import natgrad.core.problem.Problem;
import natgrad.core.problem.StateProblem;

/** The paper's first problem: fit 0.2 N(μ) + 0.8 N((4, 3)) to 0.3 N((1, 3)) + 0.7 N((3, 2)) by moving μ. */
final class Mixture {
    private static final int STEPS = 60;
    private static final double VARIANCE = 0.6;
    private static final double MOVING_WEIGHT = 0.2;
    private static final Axis AXIS = new Axis(70, 10.0 / 71, -2.75 + 10.0 / 71);

    /** A method with its fixed step. Gradient descent has no metric. */
    record Walker(String key, String title, Optional<Metric> metric, double step) {
        Walker(Contender contender, double step) {
            this(contender.key(), contender.title(), contender.metric(), step);
        }

        private Descent descent() {
            return metric.<Descent>map(m -> new NaturalGradient(m, Damping.NONE, DenseSolver.qr()))
                    .orElseGet(SteepestDescent::new);
        }
    }

    static final Walker GD = new Walker(Contender.GD, 0.3);
    static final Walker L2 = new Walker(Contender.L2, 0.04);
    static final Walker FISHER_RAO = new Walker(Contender.FISHER_RAO, 0.8);
    static final Walker W2 = new Walker(Contender.W2, 3);
    static final Walker W2_CENTRAL =
            new Walker("w2-central", "W₂, central differences", Optional.of(new Wasserstein(Differences.CENTRAL)), 3);
    static final List<Walker> WALKERS = List.of(
            GD, L2, new Walker(Contender.H1, 0.2), new Walker(Contender.H_MINUS_1, 0.2), FISHER_RAO, W2, W2_CENTRAL);

    private final StateProblem problem;

    Mixture() {
        double[] target = Vectors.add(gaussian(0.3, 1, 3), 1, gaussian(0.7, 3, 2));
        double[] still = gaussian(1 - MOVING_WEIGHT, 4, 3);
        int size = AXIS.size();
        Model model = mean -> {
            double[] moving = gaussian(MOVING_WEIGHT, mean[0], mean[1]);
            return new Model.Linearisation(
                    Vectors.add(still, 1, moving),
                    () -> Matrix.of(
                            moving.length,
                            2,
                            (node, axis) -> moving[node]
                                    * (AXIS.position(axis == 0 ? node / size : node % size) - mean[axis])
                                    / VARIANCE));
        };
        this.problem = new StateProblem(2, StateSpace.of(AXIS, AXIS), model, Loss.leastSquares(target));
    }

    static double[] start() {
        return new double[] {5, 3};
    }

    Evaluation at(double[] mean) {
        return problem.evaluate(mean, Problem.Need.JACOBIAN);
    }

    /** The whole step that a method takes from a point. */
    double[] step(Walker walker, double[] mean) {
        BudgetedProblem search =
                new BudgetedProblem(problem, Bounds.none(2), Problem.Need.JACOBIAN, Double.POSITIVE_INFINITY);
        return Vectors.scale(
                walker.step(), walker.descent().direction(at(mean), search).vector());
    }

    /** The Hessian of the quadratic model that the step minimises. */
    Matrix curvature(Walker walker, double[] mean) {
        return Matrix.of(walker.metric()
                .map(at(mean)::gram)
                .orElse(LinearOperator.identity(2))
                .scaled(1 / walker.step()));
    }

    List<Iterate> path(Walker walker) {
        List<Iterate> path = new ArrayList<>();
        new Optimizer(walker.descent(), new FixedStep(walker.step()), Stopping.afterIterations(STEPS))
                .minimise(problem, start(), path::add);
        return path;
    }

    private static double[] gaussian(double weight, double x, double y) {
        double[] across = Vectors.scale(weight, profile(x));
        double[] up = profile(y);
        double[] density = new double[across.length * up.length];
        for (int i = 0; i < across.length; i++) {
            System.arraycopy(Vectors.scale(across[i], up), 0, density, i * up.length, up.length);
        }
        return density;
    }

    private static double[] profile(double mean) {
        return Vectors.of(
                AXIS.size(),
                i -> Math.exp(-Math.pow(AXIS.position(i) - mean, 2) / (2 * VARIANCE))
                        / Math.sqrt(2 * Math.PI * VARIANCE));
    }
}
