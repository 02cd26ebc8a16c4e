package natgrad.core.optimise;

import java.util.Optional;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;
import org.jspecify.annotations.Nullable;

/**
 * Nesterov's momentum, for a problem that is {@linkplain Problem#redraw redrawn} at each iteration. The next direction
 * is taken beyond the new point, and the estimate is a running average of the points, which smooths the draws' noise.
 */
public final class Momentum implements StepRule {
    private final double momentum;
    private final double averaging;
    private final @Nullable StepRule lengthRule;
    private double[] previous = {};
    private double[] average = {};
    private int steps;

    /**
     * Takes each direction whole, or as far as a rule goes on the draw that gave it.
     *
     * @param averaging the share of the steps so far that the estimate looks back over
     */
    public Momentum(double momentum, double averaging, @Nullable StepRule lengthRule) {
        if (!(momentum >= 0 && momentum < 1 && averaging >= 0 && averaging <= 1)) {
            throw new InputException(
                    "Momentum must lie in [0, 1) and averaging in [0, 1], not %s and %s.", momentum, averaging);
        }
        this.momentum = momentum;
        this.averaging = averaging;
        this.lengthRule = lengthRule;
    }

    @Override
    public Optional<Step> step(Evaluation from, Direction direction, Search search) {
        if (steps++ == 0) {
            previous = from.parameters();
            average = previous;
        }
        double[] point = advance(from, direction, search);
        if (!search.canEvaluate()) {
            return Optional.empty();
        }
        double[] ahead = Vectors.add(point, momentum, Vectors.subtract(point, previous));
        previous = point;
        average = Vectors.add(average, 1 / (1 + averaging * (steps - 1)), Vectors.subtract(point, average));
        search.redraw();
        return Optional.of(new Step(search.evaluate(ahead), average));
    }

    private double[] advance(Evaluation from, Direction direction, Search search) {
        if (lengthRule == null) {
            return search.bounds().project(Vectors.add(from.parameters(), 1, direction.vector()));
        }
        // One draw that offers no descent says little about the next.
        Optional<Step> step = lengthRule.step(from, direction, search);
        step.ifPresent(accepted -> accepted.next().close());
        return step.map(Step::estimate).orElse(from.parameters());
    }
}
