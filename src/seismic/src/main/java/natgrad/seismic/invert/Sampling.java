package natgrad.seismic.invert;

import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import natgrad.core.InputException;
import natgrad.seismic.Survey;

/**
 * Which shots each step fires.
 *
 * @param shots how many, out of the survey's {@code all}
 * @param encoded whether each of them fires many sources
 */
record Sampling(int shots, int all, boolean encoded) {
    /** A subset has a shot for this many of the survey's, and at least two. */
    private static final int SHOTS_PER_MEMBER = 12;

    /** A noisy loss is judged over at least this many steps. */
    private static final int SHORTEST_WINDOW = 10;

    static Sampling of(Survey survey, Strategy strategy) {
        int all = survey.shots().size();
        // Other misfits are not linear in the data, so sums of shots would hide what they are there to see.
        boolean encodable = strategy.misfit == Misfit.L2 && survey.sharesReceivers();
        int automatic = switch (strategy.method) {
            case NGD, ADAM -> encodable ? 1 : Math.max(2, all / SHOTS_PER_MEMBER);
            case LBFGS, GD -> all;
        };
        int shots = Math.min(all, strategy.shots.orElse(automatic));
        if (shots < all && strategy.method == Method.LBFGS) {
            throw new InputException(
                    "L-BFGS compares one step's gradient with the next, so it needs all %d shots in each.", all);
        }
        return new Sampling(shots, all, encodable && shots < all);
    }

    boolean isRandom() {
        return shots < all;
    }

    boolean isSubset() {
        return isRandom() && !encoded;
    }

    /** The steps over which the mean loss stands for the whole survey's. */
    int window() {
        int epoch = encoded ? 1 : Math.ceilDiv(all, shots);
        return epoch * Math.ceilDiv(SHORTEST_WINDOW, epoch);
    }

    Supplier<Experiment> experiments(Band band, RandomGenerator random) {
        if (!isRandom()) {
            return () -> Experiment.whole(band.survey(), band.observed());
        }
        return encoded
                ? new EncodedShots(band.survey(), band.observed(), shots, random)
                : new ShotSubsets(band.survey(), band.observed(), shots, random);
    }
}
