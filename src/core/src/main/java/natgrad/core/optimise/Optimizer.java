package natgrad.core.optimise;

import java.util.Optional;
import java.util.function.Consumer;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Bounds;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import org.jspecify.annotations.Nullable;

/** The outer loop. A named method is only a pairing of a descent with a step rule. */
public record Optimizer(Descent descent, StepRule stepRule, Stopping stopping) {
    public record Result(Iterate last, StopReason reason) {}

    public Result minimise(Problem problem, double[] start) {
        return minimise(problem, start, Bounds.none(start.length), _ -> {});
    }

    /** Runs from {@code start}, and shows the observer that point and every later one. */
    public Result minimise(Problem problem, double[] start, Bounds bounds, Consumer<Iterate> observer) {
        Vectors.requireSize(start, problem.dimension());
        long began = System.nanoTime();
        double solvesBefore = problem.solves();
        Search search = new Search(problem, bounds, descent.need(), stopping.solves());
        StepRule.Step step = new StepRule.Step(search.evaluate(start));
        double firstNorm = 0;
        for (int iteration = 0; ; iteration++) {
            try (Evaluation current = step.next()) {
                Iterate iterate = new Iterate(
                        iteration,
                        step.estimate(),
                        current.loss(),
                        problem.solves() - solvesBefore,
                        (System.nanoTime() - began) * 1e-9);
                observer.accept(iterate);
                StopReason reason = limitReached(iterate, search);
                if (reason == null) {
                    double norm = Vectors.norm(Vectors.multiply(search.free(current), current.gradient()));
                    firstNorm = iteration == 0 ? norm : firstNorm;
                    reason = stationary(norm, firstNorm);
                }
                if (reason == null) {
                    Optional<StepRule.Step> next = stepRule.step(current, descent.direction(current, search), search);
                    if (next.isPresent()) {
                        step = next.get();
                        continue;
                    }
                    reason = search.canEvaluate() ? StopReason.NO_PROGRESS : StopReason.BUDGET;
                }
                double spent = problem.solves() - solvesBefore;
                double seconds = (System.nanoTime() - began) * 1e-9;
                return new Result(new Iterate(iteration, iterate.parameters(), iterate.loss(), spent, seconds), reason);
            }
        }
    }

    private @Nullable StopReason limitReached(Iterate iterate, Search search) {
        if (!Double.isFinite(iterate.loss())) {
            return StopReason.NOT_FINITE;
        }
        if (stopping.criterion().test(iterate)) {
            return StopReason.CRITERION;
        }
        if (iterate.iteration() >= stopping.iterations()) {
            return StopReason.ITERATIONS;
        }
        return search.canIterate() ? null : StopReason.BUDGET;
    }

    private @Nullable StopReason stationary(double norm, double firstNorm) {
        if (!Double.isFinite(norm)) {
            return StopReason.NOT_FINITE;
        }
        if (norm == 0) {
            return StopReason.ZERO_GRADIENT;
        }
        return norm <= stopping.tolerance() * firstNorm ? StopReason.CONVERGED : null;
    }
}
