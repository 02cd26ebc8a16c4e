package natgrad.seismic.data;

import java.util.List;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;

/**
 * The traces that an inversion is to fit.
 *
 * @param survey their shots, with the gates that mute and weight them
 * @param gathers not yet gated
 * @param numbers by which the user knows the shots
 * @param dead where the traces that were found dead lie in their file, from 0
 */
public record Observations(Survey survey, Gathers gathers, List<Long> numbers, List<Long> dead) {
    public long traces() {
        return survey.shots().stream()
                .mapToLong(shot -> shot.receivers().size())
                .sum();
    }
}
