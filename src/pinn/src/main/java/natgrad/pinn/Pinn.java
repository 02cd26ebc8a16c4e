package natgrad.pinn;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.Lazy;
import natgrad.core.direction.DenseSolver;
import natgrad.core.direction.Geodesic;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.Stopping;
import natgrad.core.problem.Problem;
import natgrad.core.problem.StateEvaluation;

/**
 * Train a network to meet some conditions. The loss is the sum of their weighted mean squares. One solve is counted
 * for each pass through the network, forwards or backwards.
 */
public final class Pinn implements Problem {
    private static final double FIRST_DAMPING = 0.01;

    private final Network network;
    private final Residuals residuals;
    private final Residuals states;
    private final StateSpace space;
    private final boolean residualIsState;
    private double solves;

    private Pinn(Network network, List<Condition> conditions, List<Axis> outputGrid) {
        if (conditions.isEmpty()) {
            throw new InputException("A PINN needs at least one condition.");
        }
        this.network = network;
        this.residuals = new Residuals(network, conditions);
        this.residualIsState = outputGrid.isEmpty();
        this.states =
                residualIsState ? residuals : new Residuals(network, List.of(Condition.output(Box.grid(outputGrid))));
        this.space = residualIsState ? StateSpace.of(new Axis(residuals.rows(), 1)) : new StateSpace(1, outputGrid);
    }

    /** The state is the residual. Under L² that gives the energy natural gradient, the most accurate choice. */
    public static Pinn withResidualState(Network network, List<Condition> conditions) {
        return new Pinn(network, conditions, List.of());
    }

    /** The state is the network's output on a grid, where every metric has a meaning. */
    public static Pinn withOutputState(Network network, List<Condition> conditions, List<Axis> grid) {
        if (grid.size() != network.inputs()) {
            throw new InputException(
                    "The grid has %d axes, but the network has %d inputs.", grid.size(), network.inputs());
        }
        return new Pinn(network, conditions, grid);
    }

    /** The recommended optimiser for a residual state: L², adaptive damping and geodesic acceleration. */
    public static Optimizer optimizer(Stopping stopping) {
        return Geodesic.optimizer(
                Metric.L2, Damping.adaptive(FIRST_DAMPING), DenseSolver.cholesky(), stopping.withTolerance(0));
    }

    @Override
    public int dimension() {
        return network.parameters();
    }

    @Override
    public double solves() {
        return solves;
    }

    @Override
    public StateEvaluation evaluate(double[] parameters, Need need) {
        if (need == Need.JACOBIAN) {
            Matrix.requireRoom(states.rows(), dimension());
        }
        return new Point(parameters, need);
    }

    private <T> T counted(T pass) {
        solves++;
        return pass;
    }

    private final class Point implements StateEvaluation {
        private final double[] parameters;
        private final double[] residual;
        private final Supplier<double[]> state;
        private final Supplier<Matrix> jacobian;
        private final Supplier<double[]> gradient;

        Point(double[] parameters, Need need) {
            Residuals.Values values = counted(residuals.at(parameters));
            Supplier<Residuals.Values> stateValues =
                    new Lazy<>(() -> residualIsState ? values : counted(states.at(parameters)));
            this.parameters = parameters;
            this.residual = values.values();
            this.state = new Lazy<>(() -> stateValues.get().values());
            this.jacobian = new Lazy<>(() -> counted(stateValues.get().jacobian()));
            this.gradient = new Lazy<>(() -> residualIsState && need == Need.JACOBIAN
                    ? jacobian.get().applyTranspose(residual)
                    : counted(values.gradient()));
        }

        @Override
        public double[] parameters() {
            return parameters;
        }

        @Override
        public double loss() {
            return Vectors.dot(residual, residual) / 2;
        }

        @Override
        public double[] gradient() {
            return gradient.get();
        }

        @Override
        public StateSpace space() {
            return space;
        }

        @Override
        public double[] state() {
            return state.get();
        }

        @Override
        public Matrix jacobian() {
            return jacobian.get();
        }

        @Override
        public Optional<double[]> stateGradient() {
            return residualIsState ? Optional.of(residual) : Optional.empty();
        }
    }
}
