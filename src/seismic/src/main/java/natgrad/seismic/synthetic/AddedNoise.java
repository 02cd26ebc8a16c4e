package natgrad.seismic.synthetic;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;

/**
 * White Gaussian noise for simulated data.
 *
 * @param level its root mean square, as a share of that of the traces beyond the offset
 */
public record AddedNoise(double level, double beyondOffset, long seed) {
    public AddedNoise {
        if (!(level >= 0) || Double.isInfinite(level)) {
            throw new InputException("The noise level must be 0 or more, not %s.", level);
        }
    }

    public void requireTraces(Survey survey) {
        if (survey.shots().stream().allMatch(shot -> beyond(shot).findAny().isEmpty())) {
            throw new InputException(
                    "No receiver lies beyond %s m from its source, so the noise has no level.", beyondOffset);
        }
    }

    private IntStream beyond(Shot shot) {
        return IntStream.range(0, shot.receivers().size()).filter(receiver -> shot.offset(receiver) >= beyondOffset);
    }

    /** Adds the noise to each shot's gather, in place. */
    public void addTo(Survey survey, List<float[]> gathers) {
        requireTraces(survey);
        int samples = survey.time().size();
        double meanSquare = IntStream.range(0, gathers.size())
                .boxed()
                .flatMapToDouble(shot -> beyond(survey.shots().get(shot))
                        .mapToDouble(trace ->
                                Floats.energy(gathers.get(shot), trace * samples, (trace + 1) * samples) / samples))
                .average()
                .orElseThrow();
        double deviation = level * Math.sqrt(meanSquare);
        RandomGenerator random = new SplittableRandom(seed);
        for (float[] gather : gathers) {
            for (int i = 0; i < gather.length; i++) {
                gather[i] += (float) (deviation * random.nextGaussian());
            }
        }
    }
}
