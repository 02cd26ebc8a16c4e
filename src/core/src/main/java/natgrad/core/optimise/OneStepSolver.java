package natgrad.core.optimise;

import natgrad.core.linear.Vectors;

/**
 * The cheapest natural-gradient step, for a problem that is redrawn at each iteration: one iteration of preconditioned CG
 * on G η = −∇f. The direction is p = −P ∇f, and its length is α = −pᵀ∇f / pᵀGp, which needs no adjoint solve.
 *
 * <p>α changes little from one draw to the next, so it is measured only now and then, and whenever the loss jumps. The
 * preconditioner learns from the draws, too. The mean square of their gradients is the empirical Fisher information's
 * diagonal, and parameters for which it is larger than the preconditioner expects take smaller steps.
 */
public final class OneStepSolver implements DirectionSolver {
    private static final int STEPS_PER_MEASUREMENT = 4;

    /** A loss that grows by this factor in one step may mean that the step was too long. */
    private static final double JUMP = 1.3;

    /** The mean square looks back over about this many steps. */
    private static final double MEMORY = 33;

    /** The least mean square, as a share of the average over the parameters. */
    private static final double FLOOR = 0.1;

    private final Preconditioner preconditioner;
    private final double cap;

    /** The running mean of D ∇f², scaled to average 1. */
    private double[] squares;

    private double length;
    private double lastLoss;
    private int steps;

    /** No step changes a parameter by more than the cap. */
    public OneStepSolver(Preconditioner preconditioner, double cap) {
        this.preconditioner = preconditioner;
        this.cap = cap;
        this.squares = Vectors.filled(preconditioner.diagonal().length, 1);
    }

    @Override
    public double[] solve(NormalEquations equations) {
        double[] descent = equations.rightHandSide();
        double[] direction = equations.restrict(learn(descent).operator()).apply(descent);
        double loss = equations.at().loss();
        if (steps++ % STEPS_PER_MEASUREMENT == 0 || loss > JUMP * lastLoss) {
            double curvature = equations.operator().quadraticForm(direction);
            length = curvature > 0 ? Vectors.dot(descent, direction) / curvature : 0;
        }
        lastLoss = loss;
        return Vectors.scale(Math.min(length, cap / Vectors.maxAbs(direction)), direction);
    }

    private Preconditioner learn(double[] gradient) {
        double[] diagonal = preconditioner.diagonal();
        double[] latest = Vectors.multiply(diagonal, Vectors.multiply(gradient, gradient));
        double mean = Vectors.sum(latest, 0, latest.length) / latest.length;
        double rate = 1 / Math.min(MEMORY, steps + 2);
        squares = Vectors.add(Vectors.scale(1 - rate, squares), mean > 0 ? rate / mean : 0, latest);
        return new Preconditioner(
                Vectors.of(diagonal.length, i -> diagonal[i] / Math.sqrt(squares[i] + FLOOR)), preconditioner.filter());
    }

    @Override
    public void exchange(StateSerialiser state) {
        squares = state.keep(squares);
        length = state.keep(length);
        lastLoss = state.keep(lastLoss);
        steps = state.keep(steps);
    }
}
