package natgrad.core.optimise;

import java.util.function.Predicate;

/**
 * When to stop.
 *
 * @param solves the budget, which is never overrun once the start has been evaluated
 * @param tolerance the factor by which the gradient's norm must fall from the start
 * @param criterion any further test, asked after each iteration
 */
public record Stopping(double solves, int iterations, double tolerance, Predicate<Iterate> criterion) {
    private static final double DEFAULT_TOLERANCE = 1e-12;

    public static Stopping afterSolves(double solves) {
        return new Stopping(solves, Integer.MAX_VALUE, DEFAULT_TOLERANCE, _ -> false);
    }

    public static Stopping afterIterations(int iterations) {
        return new Stopping(Double.POSITIVE_INFINITY, iterations, DEFAULT_TOLERANCE, _ -> false);
    }

    public Stopping withTolerance(double tolerance) {
        return new Stopping(solves, iterations, tolerance, criterion);
    }

    public Stopping orWhen(Predicate<Iterate> other) {
        return new Stopping(solves, iterations, tolerance, criterion.or(other));
    }
}
