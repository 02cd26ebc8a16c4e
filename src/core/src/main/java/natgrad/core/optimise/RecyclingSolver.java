package natgrad.core.optimise;

import java.util.function.UnaryOperator;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;

/**
 * CG whose preconditioner learns from earlier solves: each product that they made is an L-BFGS pair, at no cost
 * (Morales and Nocedal, 2000). It suits a Gram operator that changes little from one iteration to the next.
 */
public final class RecyclingSolver implements DirectionSolver {
    private final ConjugateGradient cg;
    private final LinearOperator preconditioner;
    private final SecantPairs pairs;

    public RecyclingSolver(ConjugateGradient cg, LinearOperator preconditioner, int state) {
        this.cg = cg;
        this.preconditioner = preconditioner;
        this.pairs = new SecantPairs(state);
    }

    @Override
    public double[] solve(NormalEquations equations) {
        LinearOperator operator = equations.operator();
        LinearOperator learnt =
                pairs.inverse(equations.free(), preconditioner::apply).orElse(equations.restrict(preconditioner));
        UnaryOperator<double[]> recorded = x -> {
            double[] product = operator.apply(x);
            pairs.add(x, product);
            return product;
        };
        return cg.limitedTo(equations.affordableProducts())
                .solve(
                        LinearOperator.symmetric(operator.rows(), recorded, operator::quadraticForm),
                        equations.rightHandSide(),
                        learnt)
                .x();
    }

    @Override
    public void exchange(StateSerialiser state) {
        pairs.exchange(state);
    }
}
