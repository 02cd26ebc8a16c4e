package natgrad.core.optimise;

import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/** Turns an evaluation into a direction. A descent may remember earlier points, so each run takes a new one. */
public interface Descent extends Resumable {
    /** What this descent asks of evaluations. */
    Problem.Need need();

    /** A direction that is zero on the parameters that are not {@link BudgetedProblem#free}. */
    Direction direction(Evaluation at, BudgetedProblem search);
}
