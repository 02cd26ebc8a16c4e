package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import natgrad.core.InputException;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

/**
 * Which shots each step fires.
 *
 * @param shots how many on all ranks together, out of the survey's {@code all}
 */
record Sampling(Kind kind, int shots, int all, Ranks ranks) {
    enum Kind {
        WHOLE,
        /** Each shot fires many sources. */
        ENCODED,
        SUBSET
    }

    /** A subset has a shot for this many of the survey's, and at least two. */
    private static final int SHOTS_PER_MEMBER = 12;

    /** Each step adds up every gather, so with more sources in a shot that would come to outweigh the sweeps. */
    private static final int MOST_ENCODED = 64;

    /** A noisy loss is judged over at least this many steps. */
    private static final int SHORTEST_WINDOW = 10;

    /** A device that one shot leaves idle gets more of them, so long as the budget still buys this many steps. */
    private static final int FEWEST_STEPS = 200;

    private static final int SWEEPS_PER_STEP = 5;

    /** The shots that fill this rank's device cost no more time than one does. Every rank must call it. */
    static Sampling of(Survey survey, Strategy strategy, Ranks ranks, int toFill) {
        // Ranks must agree, whatever their devices.
        int toFillAll =
                ranks.size() * (int) Arrays.stream(ranks.ofEach(toFill)).min().orElseThrow();
        return of(wanted(survey, strategy, toFillAll), survey.shots().size(), isEncodable(survey, strategy), ranks);
    }

    /** Other misfits are not linear in the data, so sums of shots would hide what they are there to see. */
    private static boolean isEncodable(Survey survey, Strategy strategy) {
        return strategy.misfit == Misfit.L2 && survey.sharesReceivers();
    }

    /** The shots in a step, on all ranks together, where so many fill their devices. */
    static int wanted(Survey survey, Strategy strategy, int toFill) {
        int all = survey.shots().size();
        boolean encodable = isEncodable(survey, strategy);
        int free = (int) Math.min(Math.min(toFill, all / 2), strategy.solves * all / (SWEEPS_PER_STEP * FEWEST_STEPS));
        int automatic = switch (strategy.method) {
            case NGD, ADAM ->
                Math.max(free, encodable ? Math.ceilDiv(all, MOST_ENCODED) : Math.max(2, all / SHOTS_PER_MEMBER));
            case LBFGS, GD -> all;
        };
        int shots = strategy.shots.orElse(automatic);
        if (shots < all && strategy.method == Method.LBFGS) {
            throw new InputException(
                    "L-BFGS compares one step's gradient with the next, so it needs all %d shots in each.", all);
        }
        return Math.min(shots, all);
    }

    /** A draw gives each rank as many shots. The kind does not depend on the ranks, so any number can resume a run. */
    static Sampling of(int wanted, int all, boolean encodable, Ranks ranks) {
        if (wanted >= all) {
            return new Sampling(Kind.WHOLE, all, all, ranks);
        }
        int each = Math.min(Math.ceilDiv(wanted, ranks.size()), all / ranks.size());
        return new Sampling(encodable ? Kind.ENCODED : Kind.SUBSET, each * ranks.size(), all, ranks);
    }

    /** The shots that this rank fires. */
    int share() {
        return ranks.share(shots).length;
    }

    boolean isRandom() {
        return kind != Kind.WHOLE;
    }

    boolean isEncoded() {
        return kind == Kind.ENCODED;
    }

    boolean isSubset() {
        return kind == Kind.SUBSET;
    }

    /** The steps over which the mean loss stands for the whole survey's. */
    int window() {
        int epoch = isSubset() ? Math.ceilDiv(all, shots) : 1;
        return epoch * Math.ceilDiv(SHORTEST_WINDOW, epoch);
    }

    Supplier<Experiment> experiments(Band band, RandomGenerator random) {
        return switch (kind) {
            case WHOLE -> () -> Experiment.whole(band.survey(), band.observed(), ranks);
            case ENCODED -> new EncodedShots(band, shots, random, ranks);
            case SUBSET -> new ShotSubsets(band.survey(), band.observed(), shots, random, ranks);
        };
    }
}
