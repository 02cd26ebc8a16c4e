package natgrad.seismic.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;

/**
 * Fires all of a survey's sources in a few shots, with fresh random signs each time. The shots must share their
 * receivers. Neighbouring sources go into different shots, since they would interfere the most.
 */
final class EncodedShots implements Supplier<Experiment> {
    private final Survey survey;
    private final Gathers observed;
    private final RandomGenerator random;
    private final List<int[]> groups;
    private final List<Spread> sources;

    EncodedShots(Survey survey, Gathers observed, int count, RandomGenerator random) {
        this.survey = survey;
        this.observed = observed;
        this.random = random;
        this.groups = IntStream.range(0, count)
                .mapToObj(group -> IntStream.iterate(
                                group, shot -> shot < survey.shots().size(), shot -> shot + count)
                        .toArray())
                .toList();
        this.sources = groups.stream()
                .map(group -> new Spread(members(group)
                        .flatMap(shot -> shot.sources().positions().stream())
                        .toList()))
                .toList();
    }

    private Stream<Shot> members(int[] group) {
        return Arrays.stream(group).mapToObj(survey.shots()::get);
    }

    @Override
    public Experiment get() {
        List<Shot> shots = new ArrayList<>();
        List<float[]> gathers = new ArrayList<>();
        Shot first = survey.shots().getFirst();
        for (int group = 0; group < groups.size(); group++) {
            DoubleStream.Builder amplitudes = DoubleStream.builder();
            float[] sum = new float[survey.gatherSize(first)];
            for (int shot : groups.get(group)) {
                float sign = random.nextBoolean() ? 1 : -1;
                Arrays.stream(survey.shots().get(shot).amplitudes())
                        .forEach(amplitude -> amplitudes.add(sign * amplitude));
                float[] gather = observed.gather(shot);
                for (int i = 0; i < sum.length; i++) {
                    sum[i] += sign * gather[i];
                }
            }
            shots.add(new Shot(sources.get(group), amplitudes.build().toArray(), first.receivers(), first.gates()));
            gathers.add(sum);
        }
        return new Experiment(shots, gathers::get, 1);
    }
}
