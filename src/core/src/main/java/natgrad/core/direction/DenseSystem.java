package natgrad.core.direction;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Matrix;
import natgrad.core.matrix.Svd;
import natgrad.core.metric.Metric;
import natgrad.core.metric.MetricTensor;
import natgrad.core.optimise.DirectionSolver;
import natgrad.core.optimise.NormalEquations;
import natgrad.core.problem.StateEvaluation;
import org.jspecify.annotations.Nullable;

/** The normal equations written out as Y = LJ on the free parameters, and factored. */
final class DenseSystem {
    /** Eigenvalues of a Gram matrix below this share of the largest are rounding errors. */
    static final double GRAM_ROUNDING = 1e-14;

    private final int dimension;
    private final int[] free;
    private final double[] downhill;
    private final @Nullable MetricTensor tensor;
    private final Optional<double[]> stateGradient;
    private final Matrix y;
    private final DenseSolver.Factors factors;

    DenseSystem(NormalEquations equations, DenseSolver solver) {
        this.dimension = equations.free().length;
        this.free = IntStream.range(0, dimension)
                .filter(i -> equations.free()[i] != 0)
                .toArray();
        this.downhill = gather(equations.rightHandSide());
        if (equations.at() instanceof StateEvaluation at) {
            this.tensor = equations.metric().at(at.space(), at.state());
            this.stateGradient = at.stateGradient();
            Matrix whole = Matrix.of(at.jacobian());
            Matrix j = free.length == dimension
                    ? whole
                    : Matrix.ofColumns(whole.rows(), free.length, k -> whole.column(free[k]));
            y = equations.metric().equals(Metric.L2) ? j : j.mappedBy(tensor.root());
        } else {
            this.tensor = null;
            this.stateGradient = Optional.empty();
            y = gramRoot(equations.at().gram(equations.metric()));
        }
        this.factors = solver.factor(y, equations.damping().shift(y, downhill));
    }

    /** Whether the budget covers the products that writing out the Jacobian, or else the Gram matrix, takes. */
    static boolean isAffordable(NormalEquations equations) {
        if (equations.at() instanceof StateEvaluation at) {
            LinearOperator j = at.jacobian();
            return j instanceof Matrix || Math.min(j.rows(), j.columns()) <= 2L * equations.affordableProducts();
        }
        return equations.free().length <= equations.affordableProducts();
    }

    /** Spends what is left of the budget on CG. */
    static double[] lastAffordableDirection(NormalEquations equations) {
        return DirectionSolver.of(new ConjugateGradient(equations.free().length, Math.sqrt(GRAM_ROUNDING)))
                .solve(equations);
    }

    double[] direction() {
        if (tensor == null || stateGradient.isEmpty()) {
            return scatter(factors.solve().apply(downhill));
        }
        return cancel(tensor.inverseRootTranspose().apply(stateGradient.get()));
    }

    /** The correction that best undoes what J did not predict of the change of state after a step. */
    double[] straighten(double[] step, double[] stateChange) {
        return cancel(
                Vectors.subtract(Objects.requireNonNull(tensor).root().apply(stateChange), y.apply(gather(step))));
    }

    private double[] cancel(double[] b) {
        return scatter(factors.fit().apply(Vectors.scale(-1, b)));
    }

    /** Where the state is hidden, or a penalty adds to the Gram matrix, any Y with that square will do. */
    private Matrix gramRoot(LinearOperator gram) {
        Svd svd = Svd.of(Matrix.of(LinearOperator.symmetric(free.length, x -> gather(gram.apply(scatter(x))))));
        return svd.rightTransposed().mappedBy(LinearOperator.diagonal(svd.powers(0.5, GRAM_ROUNDING)));
    }

    private double[] gather(double[] all) {
        return Vectors.of(free.length, k -> all[free[k]]);
    }

    private double[] scatter(double[] some) {
        double[] all = new double[dimension];
        for (int k = 0; k < free.length; k++) {
            all[free[k]] = some[k];
        }
        return all;
    }
}
