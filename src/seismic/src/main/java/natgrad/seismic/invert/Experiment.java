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
 * @param weight makes all the ranks' misfit an unbiased estimate of the whole survey's
 */
public record Experiment(List<Shot> shots, Gathers observed, double weight) {
    /** This rank's share of a survey. */
    public static Experiment whole(Survey survey, Gathers observed, Ranks ranks) {
        return of(survey, observed, ranks.share(survey.shots().size()), 1);
    }

    static Experiment of(Survey survey, Gathers observed, int[] chosen, double weight) {
        return new Experiment(
                Arrays.stream(chosen).mapToObj(survey.shots()::get).toList(),
                shot -> observed.gather(chosen[shot]),
                weight);
    }
}
