package natgrad.core.problem;

import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import natgrad.core.InputException;
import natgrad.core.Lazy;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;
import natgrad.core.metric.StateSpace;

/**
 * Minimise a loss of a model's state. One solve is counted for each state, for each explicit Jacobian, and for each
 * product with an implicit one.
 */
public final class StateProblem implements Problem {
    private final int dimension;
    private final StateSpace space;
    private final Model model;
    private final Loss loss;
    private final LongAdder solves = new LongAdder();

    public StateProblem(int dimension, StateSpace space, Model model, Loss loss) {
        this.dimension = dimension;
        this.space = space;
        this.model = model;
        this.loss = loss;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public double solves() {
        return solves.doubleValue();
    }

    @Override
    public StateEvaluation evaluate(double[] parameters, Need need) {
        Model.Linearisation linearisation = counted(model.at(Vectors.requireSize(parameters, dimension)));
        if (linearisation.state().length != space.size()) {
            throw new InputException(
                    "The model gave a state of %d entries, but its space has %d.",
                    linearisation.state().length, space.size());
        }
        return new Point(parameters, linearisation);
    }

    private <T> T counted(T result) {
        solves.increment();
        return result;
    }

    private final class Point implements StateEvaluation {
        private final double[] parameters;
        private final double[] state;
        private final Loss.Value value;
        private final Supplier<LinearOperator> jacobian;
        private final Supplier<double[]> gradient;

        Point(double[] parameters, Model.Linearisation linearisation) {
            this.parameters = parameters;
            this.state = linearisation.state();
            this.value = loss.at(state);
            this.jacobian = new Lazy<>(() -> metered(linearisation.jacobian().get()));
            this.gradient = new Lazy<>(() -> jacobian.get().applyTranspose(value.gradient()));
        }

        private LinearOperator metered(LinearOperator j) {
            if (j.rows() != state.length || j.columns() != dimension) {
                throw new InputException(
                        "The Jacobian is %d × %d, but there are %d states and %d parameters.",
                        j.rows(), j.columns(), state.length, dimension);
            }
            return j instanceof Matrix
                    ? counted(j)
                    : LinearOperator.of(
                            j.rows(), dimension, v -> counted(j.apply(v)), w -> counted(j.applyTranspose(w)));
        }

        @Override
        public double[] parameters() {
            return parameters;
        }

        @Override
        public double loss() {
            return value.loss();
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
            return state;
        }

        @Override
        public LinearOperator jacobian() {
            return jacobian.get();
        }

        @Override
        public Optional<double[]> stateGradient() {
            return Optional.of(value.gradient());
        }
    }
}
