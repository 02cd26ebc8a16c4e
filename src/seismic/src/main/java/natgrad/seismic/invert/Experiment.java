package natgrad.seismic.invert;

import java.util.List;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;

/**
 * The shots that one evaluation fires, with what they should record.
 *
 * @param weight makes their misfit an unbiased estimate of the whole survey's
 */
public record Experiment(List<Shot> shots, Gathers observed, double weight) {
    public static Experiment whole(Survey survey, Gathers observed) {
        return new Experiment(survey.shots(), observed, 1);
    }
}
