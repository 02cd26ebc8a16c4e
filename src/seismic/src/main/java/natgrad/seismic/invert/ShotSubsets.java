package natgrad.seismic.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

/**
 * Takes a few shots at a time, one from each patch of the survey, so that every step sees all of the model. Within a
 * patch no shot comes twice before all have come once. If the ranks can draw as many each, each cuts its own shots into
 * patches, and they draw from different parts of them. Otherwise all make one process's draw, and each fires its own part.
 */
final class ShotSubsets implements Supplier<MiniBatch> {
    private final Survey survey;
    private final Gathers observed;
    private final RandomGenerator random;
    private final Ranks ranks;
    private final List<Patch> patches;

    /** Those that draw apart: all the ranks, or one for them all. */
    private final Ranks drawers;

    /** Makes a draw's misfit an unbiased estimate of that of all fitted shots. */
    private final double weight;

    ShotSubsets(Survey survey, Gathers observed, Sampling sampling, RandomGenerator random) {
        this.survey = survey;
        this.observed = observed;
        this.random = random;
        this.ranks = sampling.ranks();
        this.drawers = drawApart(sampling) ? ranks : Ranks.ALONE;
        this.weight = (double) sampling.fitted().count() / sampling.shots();
        int each = sampling.shots() / drawers.size();
        List<Integer> own =
                sampling.fitted().filter(drawers::owns).boxed().collect(Collectors.toCollection(ArrayList::new));
        int[] counts = counts(sampling, drawers);
        arrange(own, each, 0, each);
        this.patches = IntStream.range(0, each)
                .mapToObj(patch -> new Patch(
                        own.subList(start(patch, each, own.size()), start(patch + 1, each, own.size())),
                        Arrays.stream(counts)
                                .map(count -> length(patch, each, count))
                                .max()
                                .orElseThrow()))
                .toList();
    }

    /** Whether every rank can draw the same number of its own shots. */
    static boolean drawApart(Sampling sampling) {
        int size = sampling.ranks().size();
        return sampling.shots() % size == 0
                && Arrays.stream(counts(sampling, sampling.ranks()))
                        .allMatch(count -> count >= sampling.shots() / size);
    }

    /** How many fitted shots each rank owns. */
    private static int[] counts(Sampling sampling, Ranks ranks) {
        int[] counts = new int[ranks.size()];
        sampling.fitted().forEach(shot -> counts[ranks.owner(shot)]++);
        return counts;
    }

    private static int start(int patch, int patches, int shots) {
        return (int) ((long) patch * shots / patches);
    }

    private static int length(int patch, int patches, int shots) {
        return start(patch + 1, patches, shots) - start(patch, patches, shots);
    }

    /** Makes patches compact, by sorting a range of them along its longest side and then each half of it again. */
    private void arrange(List<Integer> shots, int patches, int from, int to) {
        List<Integer> range = shots.subList(start(from, patches, shots.size()), start(to, patches, shots.size()));
        int longest = IntStream.range(0, source(0).length - 1)
                .boxed()
                .max(Comparator.comparingDouble(axis -> extent(range, axis)))
                .orElseThrow();
        range.sort(Comparator.comparingDouble(shot -> source(shot)[longest]));
        if (to - from > 1) {
            arrange(shots, patches, from, (from + to) / 2);
            arrange(shots, patches, (from + to) / 2, to);
        }
    }

    private double extent(List<Integer> shots, int axis) {
        var along = shots.stream().mapToDouble(shot -> source(shot)[axis]).summaryStatistics();
        return along.getMax() - along.getMin();
    }

    private double[] source(int shot) {
        return survey.shots().get(shot).sources().position(0);
    }

    @Override
    public MiniBatch get() {
        int[] chosen =
                patches.stream().mapToInt(Patch::next).filter(ranks::owns).toArray();
        return MiniBatch.of(survey, observed, chosen, weight);
    }

    private final class Patch {
        private final List<Integer> shots;

        /** The most shots that any rank has here. All shuffle that many, which keeps their generators in step. */
        private final int places;

        private final List<Integer> waiting = new ArrayList<>();
        private int spares;

        Patch(List<Integer> shots, int places) {
            this.shots = shots;
            this.places = places;
        }

        int next() {
            if (waiting.isEmpty()) {
                IntStream.range(0, places).forEach(waiting::add);
                Collections.shuffle(waiting, random);
            }
            int place = (waiting.removeLast() + start(drawers.rank(), drawers.size(), places)) % places;
            return shots.get(place < shots.size() ? place : spares++ % shots.size());
        }
    }
}
