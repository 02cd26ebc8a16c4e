package natgrad.core.direction;

import java.util.Random;
import java.util.random.RandomGenerator;
import natgrad.core.InputException;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.Householder;
import natgrad.core.matrix.Matrix;
import natgrad.core.matrix.Svd;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.DirectionSolver;
import natgrad.core.optimise.NormalEquations;

/**
 * A randomised Nyström approximation UΛUᵀ of the Gram operator, from {@code rank} products: one with the gradient and
 * the rest with seeded noise. The direction is exact where {@code rank} exceeds the operator's own.
 */
public record LowRank(int rank, long seed) implements DirectionSolver {
    public LowRank {
        if (rank < 1) {
            throw new InputException("A low-rank approximation needs a rank of at least 1, not %d.", rank);
        }
    }

    private record Approximation(LinearOperator inverse, double shift, int products) {}

    @Override
    public double[] solve(NormalEquations equations) {
        return approximate(equations, equations.affordableProducts()).inverse().apply(equations.rightHandSide());
    }

    /** CG with this approximation, made afresh at each point, as its preconditioner. */
    public DirectionSolver preconditioning(ConjugateGradient cg) {
        return equations -> {
            if (equations.affordableProducts() <= rank) {
                return DirectionSolver.of(cg).solve(equations);
            }
            Approximation approximation = approximate(equations, rank);
            return DirectionSolver.of(cg, approximation.inverse())
                    .solve(new NormalEquations(
                            equations.at(),
                            equations.metric(),
                            Damping.fixed(approximation.shift()),
                            equations.free(),
                            equations.affordableProducts() - approximation.products()));
        };
    }

    private Approximation approximate(NormalEquations equations, int mostProducts) {
        double[] free = equations.free();
        int size = free.length;
        int products = Math.min(Math.min(rank, mostProducts), (int) Vectors.sum(free, 0, size));
        RandomGenerator random = new Random(seed);
        Matrix probes = Matrix.of(Householder.of(Matrix.ofColumns(
                        size,
                        products,
                        k -> k == 0
                                ? equations.rightHandSide()
                                : Vectors.multiply(free, Vectors.gaussian(size, random))))
                .basis());
        LinearOperator gram = equations.restrict(equations.at().gram(equations.metric()));
        Matrix images = Matrix.ofColumns(size, products, k -> gram.apply(probes.column(k)));
        Matrix core = probes.transpose().product(images);
        double shift = equations.damping().shift(core.get(0, 0));

        Svd coreSvd = Svd.of(core);
        double[] weights = coreSvd.powers(-0.5, DenseSystem.GRAM_ROUNDING);
        Svd root = Svd.of(images.product(
                Matrix.of(products, products, (i, k) -> coreSvd.left().get(i, k) * weights[k])));
        double[] eigenvalues = root.powers(2, Math.sqrt(DenseSystem.GRAM_ROUNDING));
        // What the probes missed is taken to curve like the flattest mode that they found.
        double[] gains = Vectors.of(products, k -> eigenvalues[k] + shift > 0 ? 1 / (eigenvalues[k] + shift) : 0);
        double rest = gains[products - 1];
        Matrix u = root.left();
        LinearOperator inverse = u.times(LinearOperator.diagonal(Vectors.of(products, k -> gains[k] - rest)))
                .times(u.transpose())
                .plus(LinearOperator.identity(size).scaled(rest));
        return new Approximation(equations.restrict(inverse), shift, products);
    }
}
