package natgrad.bench;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.Stopping;
import natgrad.pinn.Example;
import natgrad.pinn.Pinn;

/** Trains a shipped example from each seed, and prints the seconds and the error. Arguments: NAME ITERATIONS SEED... */
public final class PinnAccuracy {
    private PinnAccuracy() {}

    public static void main(String[] arguments) {
        Example example = Objects.requireNonNull(
                Map.of(
                                "poisson", Example.poisson(),
                                "paper", Example.paper(0),
                                "poisson5d", Example.poisson5d(),
                                "heat", Example.heat(),
                                "burgers", Example.burgers())
                        .get(arguments[0]),
                "no such example");
        for (String seed : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            long start = System.nanoTime();
            Iterate last = Pinn.optimizer(Stopping.afterIterations(Integer.parseInt(arguments[1])))
                    .minimise(
                            Pinn.withResidualState(example.network(), example.conditions()),
                            example.network().initial(Long.parseLong(seed), 0))
                    .last();
            double seconds = (System.nanoTime() - start) * 1e-9;
            System.out.printf(
                    "seed %s: %.1f s, relative error %.1e%n", seed, seconds, example.error(last.parameters()));
        }
    }
}
