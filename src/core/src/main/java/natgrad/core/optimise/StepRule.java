package natgrad.core.optimise;

import java.util.Optional;
import natgrad.core.problem.Evaluation;

/** Chooses how far to go along a direction. A rule may remember earlier steps, so each run takes a new one. */
public interface StepRule extends Resumable {
    /** The accepted step, or nothing if no acceptable one was found. Rejected evaluations are closed. */
    Optional<Step> step(Evaluation from, Direction direction, BudgetedProblem search);

    /**
     * An accepted step.
     *
     * @param next where the next direction is taken
     * @param estimate the best guess at the solution, which momentum or averaging may set apart from {@code next}
     */
    record Step(Evaluation next, double[] estimate) {
        public Step(Evaluation next) {
            this(next, next.parameters());
        }
    }
}
