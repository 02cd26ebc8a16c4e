package natgrad.core.optimise;

import java.util.Optional;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;

/** Backtracks along the projected path until the loss falls enough (Armijo), by fitting parabolas. */
public final class LineSearch implements StepRule {
    private static final double SUFFICIENT_DECREASE = 1e-4;
    private static final int MOST_TRIALS = 20;
    /** A first step with no scale of its own changes no parameter by more than this share of the largest. */
    private static final double FIRST_CHANGE = 0.01;

    private static final double MOST_GROWTH = 4;

    private final double cap;
    private double nextLength = Double.NaN;

    public LineSearch() {
        this(Double.POSITIVE_INFINITY);
    }

    /** A search that changes no parameter by more than {@code cap} in one step. */
    public LineSearch(double cap) {
        this.cap = cap;
    }

    @Override
    public Optional<Step> step(Evaluation from, Direction direction, BudgetedProblem search) {
        double[] x = from.parameters();
        double[] along = direction.vector();
        double length = Math.min(firstLength(from, direction), cap / Vectors.maxAbs(along));
        for (int trial = 0; trial < MOST_TRIALS && search.canEvaluate(); trial++) {
            double[] point = search.bounds().project(Vectors.add(x, length, along));
            double expected = Vectors.dot(from.gradient(), Vectors.subtract(point, x));
            if (!(expected < 0)) {
                // Projection can turn a long step uphill where a short one still descends.
                length /= MOST_GROWTH;
                continue;
            }
            Evaluation next = search.evaluate(point);
            double change = next.loss() - from.loss();
            double vertex = change > expected ? expected / (2 * (expected - change)) : MOST_GROWTH;
            if (change <= SUFFICIENT_DECREASE * expected) {
                nextLength = length * Math.min(vertex, MOST_GROWTH);
                return Optional.of(new Step(next));
            }
            next.close();
            length *= Double.isFinite(change) ? Math.clamp(vertex, 0.1, 0.5) : 0.1;
        }
        return Optional.empty();
    }

    private double firstLength(Evaluation from, Direction direction) {
        if (direction.scaled()) {
            return 1;
        }
        if (!Double.isNaN(nextLength)) {
            return nextLength;
        }
        double size = Vectors.maxAbs(from.parameters());
        if (size > 0) {
            return FIRST_CHANGE * size / Vectors.maxAbs(direction.vector());
        }
        double toZeroLoss = Math.abs(from.loss() / Vectors.dot(from.gradient(), direction.vector()));
        return toZeroLoss > 0 ? toZeroLoss : 1;
    }

    @Override
    public void exchange(StateSerialiser state) {
        nextLength = state.keep(nextLength);
    }
}
