package natgrad.core.optimise;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Bounds;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import org.jspecify.annotations.Nullable;

/** The outer loop. A named method is only a pairing of a descent with a step rule. */
public record Optimizer(Descent descent, StepRule stepRule, Stopping stopping) {
    public record Result(Iterate last, StopReason reason) {}

    public Result minimise(Problem problem, double[] start) {
        return minimise(problem, start, _ -> {});
    }

    public Result minimise(Problem problem, double[] start, Consumer<Iterate> observer) {
        return minimise(problem, start, Bounds.none(start.length), observer);
    }

    /** Runs from {@code start}, and shows the observer that point and every later one. */
    public Result minimise(Problem problem, double[] start, Bounds bounds, Consumer<Iterate> observer) {
        return minimise(problem, start, bounds, observer, Checkpoints.NONE);
    }

    /**
     * The same, saved and perhaps resumed. A resumed run draws and evaluates its last point again, and the observer sees
     * only later ones.
     *
     * @param others what else has a memory, such as the stopping criterion and the problem's count of solves
     */
    public Result minimise(
            Problem problem,
            double[] start,
            Bounds bounds,
            Consumer<Iterate> observer,
            Checkpoints checkpoints,
            Resumable... others) {
        Vectors.requireSize(start, problem.dimension());
        long began = System.nanoTime();
        double solvesBefore = problem.solves();
        BudgetedProblem search = new BudgetedProblem(problem, bounds, descent.need(), stopping.solves());
        Resumable[] parts =
                Stream.concat(Stream.of(descent, stepRule), Stream.of(others)).toArray(Resumable[]::new);
        Position at = new Position(bounds.project(start));
        boolean resumed = !checkpoints.from().isEmpty();
        List<double[]> ofParts = resumed ? StateSerialiser.restore(checkpoints.from(), at) : List.of();
        while (search.redraws() < at.redraws) {
            search.redraw();
        }
        StepRule.Step step = new StepRule.Step(search.evaluate(at.point), at.estimate);
        if (resumed) {
            StateSerialiser.restore(ofParts, parts);
        }
        for (int iteration = at.iteration; ; iteration++) {
            try (Evaluation current = step.next()) {
                Iterate iterate = new Iterate(
                        iteration,
                        step.estimate(),
                        current.loss(),
                        problem.solves() - solvesBefore,
                        (System.nanoTime() - began) * 1e-9);
                if (!resumed || iteration > at.iteration) {
                    observer.accept(iterate);
                    at.moveTo(iteration, step, search.redraws());
                    checkpoints
                            .sink()
                            .accept(Stream.concat(StateSerialiser.of(at).stream(), StateSerialiser.of(parts).stream())
                                    .toList());
                }
                StopReason reason = limitReached(iterate, search);
                if (reason == null) {
                    double norm = Vectors.norm(Vectors.multiply(search.free(current), current.gradient()));
                    at.firstNorm = iteration == 0 ? norm : at.firstNorm;
                    reason = stationary(norm, at.firstNorm);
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

    private @Nullable StopReason limitReached(Iterate iterate, BudgetedProblem search) {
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
