package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

/**
 * The shots that one evaluation fires on this rank, with what they should record.
 *
 * @param observed already passed through the shots' gates, as the modelled traces are
 * @param weight makes all the ranks' misfit an unbiased estimate of the whole survey's
 */
public record MiniBatch(List<Shot> shots, Gathers observed, double weight) {
    /** This rank's share of a survey, from gathers as they were recorded. */
    public static MiniBatch whole(Survey survey, Gathers recorded, Ranks ranks) {
        Gathers gated = index -> {
            Shot shot = survey.shots().get(index);
            return shot.gated(survey.requireGather(shot, recorded.gather(index)), survey.time());
        };
        return of(survey, gated, ranks.share(survey.shots().size()), 1);
    }

    static MiniBatch of(Survey survey, Gathers observed, int[] chosen, double weight) {
        return new MiniBatch(
                Arrays.stream(chosen).mapToObj(survey.shots()::get).toList(),
                shot -> observed.gather(chosen[shot]),
                weight);
    }
}
