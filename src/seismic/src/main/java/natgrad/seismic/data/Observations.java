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
 * @param muted how many traces were found to be muted already
 * @param clipped how many were found to be clipped
 */
public record Observations(
        Survey survey, Gathers gathers, List<Long> numbers, List<Long> dead, long muted, long clipped) {
    /** The same traces after some processing. */
    public Observations as(Survey processed, Gathers samples) {
        return new Observations(processed, samples, numbers, dead, muted, clipped);
    }

    public long traces() {
        return survey.shots().stream()
                .mapToLong(shot -> shot.receivers().size())
                .sum();
    }
}
