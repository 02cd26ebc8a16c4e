package natgrad.core.optimise;

import java.util.Optional;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;

/** Takes the same multiple of every direction, whatever that does to the loss. */
public record FixedStep(double length) implements StepRule {
    public FixedStep {
        if (!(length > 0) || Double.isInfinite(length)) {
            throw new InputException("A fixed step must be positive, not %s.", length);
        }
    }

    @Override
    public Optional<Step> step(Evaluation from, Direction direction, BudgetedProblem search) {
        if (!search.canEvaluate()) {
            return Optional.empty();
        }
        return Optional.of(new Step(search.evaluate(Vectors.add(from.parameters(), length, direction.vector()))));
    }
}
