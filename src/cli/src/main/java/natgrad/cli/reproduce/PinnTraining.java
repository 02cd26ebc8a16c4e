package natgrad.cli.reproduce;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import natgrad.cli.Console;
import natgrad.cli.Progress;
import natgrad.core.Axis;
import natgrad.core.direction.DenseSolver;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.Descent;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.LineSearch;
import natgrad.core.optimise.NaturalGradient;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.SteepestDescent;
import natgrad.core.optimise.Stopping;
import natgrad.pinn.Box;
import natgrad.pinn.Example;
import natgrad.pinn.Pinn;

/** The paper's second problem: train its network by one method for a set time, with the output as the state. */
record PinnTraining(double seconds, long seed, Console console) {
    /** Keeps the solution positive, as Fisher–Rao and W₂ need. The output's bias starts there too. */
    static final double OFFSET = 3;

    static final Example EXAMPLE = Example.paper(OFFSET);

    private static final double DAMPING = 1e-6;
    private static final List<Axis> GRID = EXAMPLE.box().axes(Example.PAPER_NODES);

    Iterate train(Contender contender, Consumer<Iterate> observer) {
        Pinn pinn = Pinn.withOutputState(EXAMPLE.network(), EXAMPLE.conditions(), GRID);
        Descent descent = contender
                .metric()
                .<Descent>map(metric ->
                        new NaturalGradient(metric, Damping.relative(DAMPING), DenseSolver.cholesky()).unscaled())
                .orElseGet(SteepestDescent::new);
        Stopping stopping = Stopping.afterIterations(Integer.MAX_VALUE)
                .orWhen(iterate -> iterate.iteration() > 0 && iterate.seconds() >= seconds);
        if (contender == Contender.FISHER_RAO || contender == Contender.W2) {
            stopping = stopping.orWhen(iterate -> !isPositive(contender, iterate));
        }
        try (Progress progress = new Progress(console, contender.key(), seconds)) {
            return new Optimizer(descent, new LineSearch(), stopping)
                    .minimise(
                            pinn,
                            EXAMPLE.network().initial(seed, OFFSET),
                            observer.andThen(iterate -> progress.reach(
                                    Math.min(seconds, iterate.seconds()),
                                    String.format(Locale.ROOT, "s, loss %.2e", iterate.loss()))))
                    .last();
        }
    }

    /** Nothing keeps the output positive during training, and one method's failure should not lose the others. */
    private boolean isPositive(Contender contender, Iterate iterate) {
        boolean positive = Arrays.stream(EXAMPLE.network().values(iterate.parameters(), Box.grid(GRID)))
                .allMatch(u -> u > 0);
        if (!positive) {
            console.note("%s stops early, as the network's output is no longer positive.", contender.key());
        }
        return positive;
    }
}
