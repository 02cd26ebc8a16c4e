package natgrad.core.optimise;

import java.util.Optional;
import java.util.function.IntSupplier;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;
import org.jspecify.annotations.Nullable;

/**
 * Nesterov's momentum, for a problem that is redrawn at each iteration. The next direction
 * is taken beyond the new point. Each time that the loss reaches a plateau, the draws' noise is what holds it there,
 * so steps are halved. The estimate is a running average of the points, over more of them after each plateau.
 */
public final class Momentum implements StepRule {
    /** Until the first plateau, the estimate looks back over this share of the steps. */
    private static final double AVERAGING = 0.04;

    private final double momentum;
    private final double length;
    private final IntSupplier plateaus;
    private final @Nullable StepRule search;
    private double[] previous = {};
    private double[] average = {};
    private int steps;

    /**
     * Takes a share of each direction.
     *
     * @param plateaus how many there have been, as {@link Plateaus} counts them
     * @param search if any, first scales the direction, on the draw that gave it
     */
    public Momentum(double momentum, double length, IntSupplier plateaus, @Nullable StepRule search) {
        if (!(momentum >= 0 && momentum < 1 && length > 0)) {
            throw new InputException(
                    "Momentum must lie in [0, 1) and the length be positive, not %s and %s.", momentum, length);
        }
        this.momentum = momentum;
        this.length = length;
        this.plateaus = plateaus;
        this.search = search;
    }

    @Override
    public Optional<Step> step(Evaluation from, Direction direction, BudgetedProblem run) {
        if (steps++ == 0) {
            previous = from.parameters();
            average = previous;
        }
        int halvings = plateaus.getAsInt();
        double[] point = run.bounds()
                .project(Vectors.add(from.parameters(), Math.scalb(length, -halvings), scaled(from, direction, run)));
        if (!run.canEvaluate()) {
            return Optional.empty();
        }
        double[] ahead = Vectors.add(point, momentum, Vectors.subtract(point, previous));
        previous = point;
        average = Vectors.add(
                average, 1 / (1 + AVERAGING * (1 + halvings) * (steps - 1)), Vectors.subtract(point, average));
        run.redraw();
        return Optional.of(new Step(run.evaluate(ahead), average));
    }

    private double[] scaled(Evaluation from, Direction direction, BudgetedProblem run) {
        if (search == null) {
            return direction.vector();
        }
        // One draw that offers no descent says little about the next.
        Optional<Step> step = search.step(from, direction, run);
        step.ifPresent(accepted -> accepted.next().close());
        return Vectors.subtract(step.map(Step::estimate).orElse(from.parameters()), from.parameters());
    }

    @Override
    public void exchange(StateSerialiser state) {
        previous = state.keep(previous);
        average = state.keep(average);
        steps = state.keep(steps);

        if (search != null) {
            search.exchange(state);
        }
    }
}
