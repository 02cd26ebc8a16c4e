package natgrad.seismic.synthetic;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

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
        addTo(
                survey,
                IntStream.range(0, gathers.size()).boxed().collect(Collectors.toMap(shot -> shot, gathers::get)),
                Ranks.ALONE);
    }

    /** The same noise, where each shot's gather is held by one of the ranks. */
    public void addTo(Survey survey, Map<Integer, float[]> held, Ranks ranks) {
        requireTraces(survey);
        int samples = survey.time().size();
        Map<Integer, List<double[]>> powers = new HashMap<>();
        held.forEach((shot, gather) -> powers.put(
                shot,
                List.of(beyond(survey.shots().get(shot))
                        .mapToDouble(trace -> Floats.energy(gather, trace * samples, (trace + 1) * samples) / samples)
                        .toArray())));
        double deviation = level
                * Math.sqrt(ranks.pool(powers).stream()
                        .flatMapToDouble(Arrays::stream)
                        .average()
                        .orElseThrow());
        RandomGenerator random = new SplittableRandom(seed);
        for (int shot = 0; shot < survey.shots().size(); shot++) {
            float[] noise =
                    Floats.of(survey.gatherSize(survey.shots().get(shot)), _ -> deviation * random.nextGaussian());
            float[] gather = held.get(shot);
            for (int i = 0; gather != null && i < gather.length; i++) {
                gather[i] += noise[i];
            }
        }
    }
}
