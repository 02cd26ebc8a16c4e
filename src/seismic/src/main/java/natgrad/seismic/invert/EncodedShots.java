package natgrad.seismic.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.linear.Vectors;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

/**
 * Fires all of a survey's sources in a few shots, with fresh random signs each time. The shots must share their
 * receivers. Neighbouring sources go into different shots, since they would interfere the most.
 */
final class EncodedShots implements Supplier<MiniBatch> {
    private final Survey survey;
    private final Gathers observed;
    private final long cacheBytes;
    private final RandomGenerator random;
    private final Sampling sampling;
    private final Ranks ranks;
    private final List<int[]> groups;
    private final List<Spread> sources;

    EncodedShots(Band band, Sampling sampling, RandomGenerator random) {
        int count = sampling.shots();
        this.sampling = sampling;
        this.survey = band.survey();
        this.observed = band.observed();
        this.cacheBytes = band.cacheBytes();
        this.random = random;
        this.ranks = sampling.ranks();
        this.groups = IntStream.range(0, count)
                .mapToObj(group -> IntStream.iterate(
                                group, shot -> shot < survey.shots().size(), shot -> shot + count)
                        .toArray())
                .toList();
        this.sources = groups.stream()
                .map(group -> new Spread(Arrays.stream(group)
                        .mapToObj(survey.shots()::get)
                        .flatMap(shot -> shot.sources().positions().stream())
                        .toList()))
                .toList();
    }

    @Override
    public MiniBatch get() {
        // Each rank draws all the signs, which keeps the ranks' generators in step.
        float[] signs = new float[survey.shots().size()];
        // A held-out shot keeps its place in its group, with a sign of zero.
        sampling.fitted().forEach(shot -> signs[shot] = random.nextBoolean() ? 1 : -1);
        int[] own = ranks.share(groups.size());
        // With as many groups for each rank, a rank owns all the shots of its groups.
        Gathers sums = groups.size() % ranks.size() == 0
                ? new CachedGathers(shot -> recorded(own[shot], signs), own.length, cacheBytes)
                : pooled(signs)::get;
        return new MiniBatch(
                Arrays.stream(own).mapToObj(group -> fired(group, signs)).toList(), sums, 1);
    }

    /** The gathers of this rank's groups, to which every rank adds the shots that it owns. */
    private List<float[]> pooled(float[] signs) {
        List<float[]> own = new ArrayList<>();
        for (int group = 0; group < groups.size(); group++) {
            double[] sum = ranks.sum(Floats.widen(recorded(group, signs), 1));
            if (ranks.owns(group)) {
                own.add(Floats.narrow(sum, 1));
            }
        }
        return own;
    }

    private Shot fired(int group, float[] signs) {
        Shot first = survey.shots().getFirst();
        double[] amplitudes = Arrays.stream(groups.get(group))
                .boxed()
                .flatMapToDouble(shot -> Arrays.stream(
                        Vectors.scale(signs[shot], survey.shots().get(shot).amplitudes())))
                .toArray();
        return new Shot(sources.get(group), amplitudes, first.receivers(), first.gates());
    }

    private float[] recorded(int group, float[] signs) {
        float[] sum = new float[survey.gatherSize(survey.shots().getFirst())];
        for (int shot : Arrays.stream(groups.get(group))
                .filter(ranks::owns)
                .filter(sampling::isFitted)
                .toArray()) {
            float sign = signs[shot];
            float[] gather = observed.gather(shot);
            for (int i = 0; i < sum.length; i++) {
                sum[i] += sign * gather[i];
            }
        }
        return sum;
    }
}
