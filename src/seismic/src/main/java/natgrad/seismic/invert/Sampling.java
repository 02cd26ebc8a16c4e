package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

/**
 * Which shots each step fires.
 *
 * @param shots how many on all ranks together, out of the survey's {@code all}
 * @param heldOut the indexes of the shots that are never fired, rising
 */
record Sampling(Kind kind, int shots, int all, int[] heldOut, Ranks ranks) {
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

    /**
     * Devices and ranks that one shot leaves idle get more of them, so long as the budget still lets each be swept this many
     * times. That is about 400 steps.
     */
    private static final int FEWEST_SWEEPS = 1000;

    /** One shot in this many is held out, and one at least, unless the survey has fewer than {@link #FEWEST_TO_HOLD_OUT}. */
    private static final int SHOTS_PER_HELD_OUT = 20;

    private static final int FEWEST_TO_HOLD_OUT = 6;

    private static int[] heldOut(Survey survey, InversionOptions options) {
        int all = survey.shots().size();
        int count = options.heldOut.orElse(all < FEWEST_TO_HOLD_OUT ? 0 : Math.max(1, all / SHOTS_PER_HELD_OUT));
        if (2 * count > all) {
            throw new InputException("At most half of the %d shots can be held out, not %d.", all, count);
        }
        return survey.spreadOut(count);
    }

    /** The shots that fill this rank's device cost no more time than one does. Every rank must call it. */
    static Sampling of(Survey survey, InversionOptions options, Ranks ranks, int toFill) {
        // Ranks must agree, whatever their devices.
        int least = (int) Arrays.stream(ranks.ofEach(toFill)).min().orElseThrow();
        return of(
                wanted(survey, options, least, ranks.size()),
                survey.shots().size(),
                isEncodable(survey, options),
                heldOut(survey, options),
                ranks);
    }

    /** Other misfits are not linear in the data, so sums of shots would hide what they are there to see. */
    private static boolean isEncodable(Survey survey, InversionOptions options) {
        return options.misfit.suitsEncoding() && survey.sharesReceivers();
    }

    /** The shots in a step, on all ranks together, where so many fill each one's device. */
    static int wanted(Survey survey, InversionOptions options, int toFill, int ranks) {
        int all = survey.shots().size();
        boolean encodable = isEncodable(survey, options);
        int free = (int) Math.min(
                Math.min((double) ranks * toFill, Math.floorDiv(all, 2)), options.solves * all / FEWEST_SWEEPS);
        free -= free > ranks ? free % ranks : 0;
        int automatic = switch (options.method) {
            case NGD, ADAM ->
                Math.max(free, encodable ? Math.ceilDiv(all, MOST_ENCODED) : Math.max(2, all / SHOTS_PER_MEMBER));
            case LBFGS, GD -> all;
        };
        int shots = options.shots.orElse(automatic);
        if (shots < all && options.method == Method.LBFGS) {
            throw new InputException(
                    "L-BFGS compares one step's gradient with the next, so it needs all %d shots in each.", all);
        }
        return Math.min(shots, all);
    }

    /** Ranks add no shots to a step, even if some of them then wait: each shot more leaves fewer steps in the budget. */
    static Sampling of(int wanted, int all, boolean encodable, int[] heldOut, Ranks ranks) {
        int fitted = all - heldOut.length;
        Kind kind = wanted >= fitted ? Kind.WHOLE : encodable ? Kind.ENCODED : Kind.SUBSET;
        return new Sampling(kind, Math.min(wanted, fitted), all, heldOut, ranks);
    }

    boolean isFitted(int shot) {
        return Arrays.binarySearch(heldOut, shot) < 0;
    }

    /** The shots that are not held out. */
    IntStream fitted() {
        return IntStream.range(0, all).filter(this::isFitted);
    }

    /** The most shots that this rank fires in a step, or 1 if it fires none. */
    int share() {
        int own = (int) fitted().filter(ranks::owns).count();
        boolean even = isEncoded() || (isSubset() && ShotSubsets.drawApart(this));
        return Math.max(1, even ? ranks.share(shots).length : Math.min(shots, own));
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

    Supplier<MiniBatch> miniBatches(Band band, RandomGenerator random) {
        return switch (kind) {
            case WHOLE ->
                () -> MiniBatch.of(
                        band.survey(),
                        band.observed(),
                        fitted().filter(ranks::owns).toArray(),
                        1);
            case ENCODED -> new EncodedShots(band, this, random);
            case SUBSET -> new ShotSubsets(band.survey(), band.observed(), this, random);
        };
    }
}
