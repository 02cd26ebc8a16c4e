package natgrad.seismic.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;

/**
 * Takes a few shots at a time, one from each stretch of the line, so that every step sees all of the model. Within
 * a stretch no shot comes twice before all have come once.
 */
final class ShotSubsets implements Supplier<Experiment> {
    private final Survey survey;
    private final Gathers observed;
    private final RandomGenerator random;
    private final int[] alongLine;
    private final List<List<Integer>> waiting;

    ShotSubsets(Survey survey, Gathers observed, int count, RandomGenerator random) {
        this.survey = survey;
        this.observed = observed;
        this.random = random;
        this.alongLine = IntStream.range(0, survey.shots().size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        shot -> survey.shots().get(shot).sources().position(0)[0]))
                .mapToInt(Integer::intValue)
                .toArray();
        this.waiting =
                Stream.<List<Integer>>generate(ArrayList::new).limit(count).toList();
    }

    @Override
    public Experiment get() {
        int[] chosen = IntStream.range(0, waiting.size()).map(this::next).toArray();
        return new Experiment(
                Arrays.stream(chosen).mapToObj(survey.shots()::get).toList(),
                shot -> observed.gather(chosen[shot]),
                (double) alongLine.length / chosen.length);
    }

    private int next(int stretch) {
        List<Integer> shots = waiting.get(stretch);
        if (shots.isEmpty()) {
            Arrays.stream(
                            alongLine,
                            stretch * alongLine.length / waiting.size(),
                            (stretch + 1) * alongLine.length / waiting.size())
                    .forEach(shots::add);
            Collections.shuffle(shots, random);
        }
        return shots.removeLast();
    }
}
