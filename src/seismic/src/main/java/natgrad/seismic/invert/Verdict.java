package natgrad.seismic.invert;

import java.util.Locale;
import natgrad.seismic.calibrate.Fit;

/**
 * A judgement of an inversion that needs no true model. It goes by how well the result predicts the held-out shots.
 *
 * @param judgement one or two plain sentences
 * @param advice the next thing to try
 */
public record Verdict(Finding finding, String judgement, String advice) {
    /** What the held-out shots show. All but the first are reasons to distrust the result. */
    public enum Finding {
        PREDICTS_WELL,
        /** The prediction is poor, but was still improving fast when the budget ended. */
        UNFINISHED,
        /** Arrivals are predicted more than half a period early or late. */
        CYCLE_SKIPPED,
        /** Much is unexplained, and not because arrivals come at the wrong times. */
        WRONG_PHYSICS,
        /** The data are no more than noise, as far as the model can tell. */
        NOISE
    }

    /** The most of the held-out traces' amplitude that a good result leaves unexplained, beyond the noise. */
    private static final double UNEXPLAINED = 0.3;

    /** The largest share of cycle-skipped traces in a good result. */
    private static final double SKIPPED = 0.05;

    /**
     * Waves that the equation lacks also make some traces look cycle-skipped. The start is blamed only above this share
     * if the near traces are explained, and above the next if they are not.
     */
    private static final double SKIPPED_FAR = 0.15;

    private static final double SKIPPED_ALL = 0.4;

    /** Above this, a good result's advice mentions what the equation lacks. */
    private static final double INEXACT = 0.1;

    /** A run counts as unfinished if its last stage left less than this share of the held-out misfit. */
    private static final double STILL_FALLING = 0.6;

    /** Above this held-out misfit, nothing at all is predicted. */
    private static final double NOTHING = 0.95;

    public boolean isTrusted() {
        return finding == Finding.PREDICTS_WELL;
    }

    /**
     * Judges a result.
     *
     * @param earlier the held-out misfit at the calibration before the result's, or infinity if the run was too short to tell
     * @param heldOut whether any shots were held out. If none was, the fitted ones are judged.
     * @param isStart whether the result is the starting model, because nothing predicted better
     */
    static Verdict of(double earlier, Fit.Prediction after, boolean heldOut, boolean isStart) {
        Finding finding = finding(earlier, after);
        String shots = heldOut ? "the held-out shots" : "the fitted shots (none was held out)";
        String figures = String.format(
                Locale.ROOT,
                "%s %.0f%% of %s unexplained by noise, with %.0f%% of their traces cycle-skipped.",
                isStart ? "No update predicted the data better, so the result is the start. It leaves" : "It leaves",
                100 * after.unexplained(),
                shots,
                100 * after.cycleSkipped());
        return switch (finding) {
            case PREDICTS_WELL ->
                new Verdict(
                        finding,
                        "The result predicts the data well, and can be trusted where the survey illuminates it. "
                                + figures,
                        after.unexplained() > INEXACT
                                ? "Raise inversion.solves. What then stays unexplained may be shear waves or attenuation, which bias the deeper velocities."
                                : "For more detail, raise inversion.solves, or refine the grid and admit higher frequencies.");
            case UNFINISHED ->
                new Verdict(
                        finding,
                        "Do not trust the result yet: the budget ended too soon. " + figures,
                        "Raise inversion.solves.");
            case CYCLE_SKIPPED ->
                new Verdict(
                        finding,
                        "Do not trust the result: the start is too far from the earth for these frequencies. "
                                + figures,
                        "Compare the start's gathers with the data in the report. Check the model's axes and units, then improve the start, or begin with a smaller data.max_offset.");
            case WRONG_PHYSICS ->
                new Verdict(
                        finding,
                        "Do not trust the result: the physics or the set-up is wrong, since much of the data cannot be fitted. "
                                + figures,
                        "Check the geometry, the model's axes, the free surface and data.to_2d. If those are right, the data probably hold shear waves or attenuation, which the acoustic equation lacks: keep only the early arrivals with data.mute.after.");
            case NOISE ->
                new Verdict(
                        finding,
                        "Do not trust the result: it predicts nothing, and the data look like noise. " + figures,
                        "Check the traces' timing and data.shift, and remove noise with data.low_cut and data.high_cut.");
        };
    }

    private static Finding finding(double earlier, Fit.Prediction after) {
        if (after.unexplained() <= UNEXPLAINED && after.cycleSkipped() <= SKIPPED) {
            return after.misfit() < NOTHING ? Finding.PREDICTS_WELL : Finding.NOISE;
        }
        if (after.cycleSkipped() > (after.nearUnexplained() <= UNEXPLAINED ? SKIPPED_FAR : SKIPPED_ALL)) {
            return Finding.CYCLE_SKIPPED;
        }
        return after.misfit() < STILL_FALLING * earlier ? Finding.UNFINISHED : Finding.WRONG_PHYSICS;
    }
}
