package natgrad.core.direction;

import java.util.Optional;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.optimise.BudgetedProblem;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.Descent;
import natgrad.core.optimise.Direction;
import natgrad.core.optimise.NormalEquations;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.StateSerialiser;
import natgrad.core.optimise.StepRule;
import natgrad.core.optimise.Stopping;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import natgrad.core.problem.StateEvaluation;
import org.jspecify.annotations.Nullable;

/**
 * The natural gradient η with geodesic acceleration. The step s is bent until the state moves as J predicts:
 * s ← η + c, where Jc undoes ρ(θ + s) − ρ(θ) − Js. One correction is the usual second-order term, and later ones go
 * beyond it. Each costs an evaluation but no factorisation, and curved valleys take far fewer steps.
 *
 * <p>It is both the descent and the step rule, since they share the factors. Each run takes a new one.
 */
public final class Geodesic implements Descent, StepRule {
    private static final int MOST_CORRECTIONS = 10;

    /** The longest correction that is trusted, as a share of the step that it corrects. */
    private static final double LONGEST_CORRECTION = 0.5;

    private static final int MOST_CUTS = 20;
    private static final double CUT = 0.5;

    private final Metric metric;
    private final Damping damping;
    private final DenseSolver solver;
    private @Nullable DenseSystem system;

    private Geodesic(Metric metric, Damping damping, DenseSolver solver) {
        this.metric = metric;
        this.damping = damping;
        this.solver = solver;
    }

    public static Optimizer optimizer(Metric metric, Damping damping, DenseSolver solver, Stopping stopping) {
        Geodesic geodesic = new Geodesic(metric, damping, solver);
        return new Optimizer(geodesic, geodesic, stopping);
    }

    @Override
    public Problem.Need need() {
        return Problem.Need.JACOBIAN;
    }

    @Override
    public void exchange(StateSerialiser state) {
        damping.exchange(state);
    }

    @Override
    public Direction direction(Evaluation from, BudgetedProblem search) {
        StateEvaluation at = StateEvaluation.from(from, "Geodesic acceleration");
        NormalEquations equations =
                new NormalEquations(at, metric, damping, search.free(at), search.affordableProducts());
        system = DenseSystem.isAffordable(equations) ? new DenseSystem(equations, solver) : null;
        return new Direction(
                system == null ? DenseSystem.lastAffordableDirection(equations) : system.direction(), true);
    }

    @Override
    public Optional<Step> step(Evaluation from, Direction direction, BudgetedProblem search) {
        for (int cuts = 0; cuts <= MOST_CUTS && search.canEvaluate(); cuts++) {
            Evaluation next =
                    bend((StateEvaluation) from, Vectors.scale(Math.pow(CUT, cuts), direction.vector()), search);
            if (next.loss() < from.loss()) {
                double[] uncut = cuts == 0 ? next.parameters() : Vectors.add(from.parameters(), 1, direction.vector());
                damping.expect(from, direction.vector(), uncut);
                damping.review(next);
                return Optional.of(new Step(next));
            }
            next.close();
        }
        return Optional.empty();
    }

    /** Corrects a step for as long as that lowers the loss. */
    private Evaluation bend(StateEvaluation from, double[] velocity, BudgetedProblem search) {
        double[] straight = Vectors.add(from.parameters(), 1, velocity);
        StateEvaluation best = (StateEvaluation) search.evaluate(straight);
        for (int k = 0;
                k < MOST_CORRECTIONS && system != null && Double.isFinite(best.loss()) && search.canEvaluate();
                k++) {
            double[] correction = system.straighten(
                    Vectors.subtract(best.parameters(), from.parameters()),
                    Vectors.subtract(best.state(), from.state()));
            if (!(Vectors.norm(correction) < LONGEST_CORRECTION * Vectors.norm(velocity))) {
                break;
            }
            StateEvaluation trial = (StateEvaluation) search.evaluate(Vectors.add(straight, 1, correction));
            if (!(trial.loss() < best.loss())) {
                trial.close();
                break;
            }
            best.close();
            best = trial;
        }
        return best;
    }
}
