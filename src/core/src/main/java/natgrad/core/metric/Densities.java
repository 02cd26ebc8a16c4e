package natgrad.core.metric;

import java.util.Arrays;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/** The check that Fisher–Rao and W₂ share. */
final class Densities {
    private Densities() {}

    static void require(String metric, StateSpace space, double[] state) {
        Vectors.requireSize(state, space.size());
        for (int i = 0; i < state.length; i++) {
            if (!(state[i] > 0)) {
                throw new InputException(
                        "The %s metric needs a positive state, but entry %d is %.3g. Add more than %.3g to the state,"
                                + " or wrap the metric in `new Shifted(metric)`, which shifts it for you.",
                        metric, i, state[i], 0 - Arrays.stream(state).min().orElseThrow());
            }
        }
    }
}
