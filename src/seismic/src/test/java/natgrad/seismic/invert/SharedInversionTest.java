package natgrad.seismic.invert;

import static natgrad.seismic.invert.InversionTest.DATA;
import static natgrad.seismic.invert.InversionTest.DOMAIN;
import static natgrad.seismic.invert.InversionTest.FIXED;
import static natgrad.seismic.invert.InversionTest.TRUTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.optimise.Checkpoints;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.SummedProblem;
import natgrad.seismic.cluster.ThreadRanks;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.engine.MemoryUse;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.misfit.MisfitKind;
import natgrad.seismic.misfit.TraceMetrics;
import natgrad.seismic.synthetic.AddedNoise;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedInversionTest {
    private static final InversionInput WHOLE = InversionTest.input(FIXED, DATA);

    /** A study that fails if it is asked for another rank's shot. */
    private static InversionInput share(InversionInput input, Ranks ranks) {
        Gathers own = shot -> {
            assertThat(shot % ranks.size()).as("the owner of shot %d", shot).isEqualTo(ranks.rank());
            return input.observed().gather(shot);
        };
        return new InversionInput(input.domain(), input.survey(), own, input.start(), input.bounds(), ranks);
    }

    private static Inversion inversion(InversionInput input, InversionOptions options) {
        return new Inversion(Backends.cpu(), input, Numerics.AUTOMATIC, options);
    }

    /** The result, which must be the same to the bit on every rank. */
    private static Inversion.Result agreed(int size, Function<Ranks, Inversion.Result> run) {
        List<Inversion.Result> results = ThreadRanks.run(size, run);
        assertThat(results).allSatisfy(result -> {
            assertThat(result.velocity()).isEqualTo(results.getFirst().velocity());
            assertThat(result.solves()).isEqualTo(results.getFirst().solves());
            assertThat(result.fit().byShot()).isEqualTo(results.getFirst().fit().byShot());
        });
        return results.getFirst();
    }

    @Test
    void aDefaultStepFillsEveryRanksDevice() {
        Survey survey = band(IntStream.range(0, 60)
                        .mapToObj(shot -> Spread.point(shot, 1))
                        .toList())
                .survey();
        assertThat(ThreadRanks.run(
                        3,
                        ranks -> Sampling.of(survey, new InversionOptions(400), ranks, 5 + ranks.rank())
                                .share()))
                .containsOnly(5);
    }

    private static List<double[]> derivatives(Ranks ranks) {
        Plan plan = new Plan(
                Backends.cpu(),
                DOMAIN,
                FIXED,
                WHOLE.range(),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.JACOBIAN, FIXED));
        try (WaveSolver solver = new WaveSolver(plan)) {
            Problem problem = new SummedProblem(
                    new WaveProblem(
                            solver,
                            () -> MiniBatch.whole(FIXED, share(WHOLE, ranks).observed(), ranks),
                            MisfitKind.WEIGHTED.on(FIXED.time().size(), 15)),
                    ranks);
            Evaluation at = problem.evaluate(WHOLE.start(), Problem.Need.JACOBIAN);
            LinearOperator gram = at.gram(TraceMetrics.named("h1", FIXED.wavelet()));
            return List.of(
                    new double[] {at.loss()},
                    at.gradient(),
                    gram.apply(TRUTH),
                    new double[] {gram.quadraticForm(TRUTH)},
                    new double[] {problem.solves(), problem.prices().gramProduct()});
        }
    }

    @Test
    void lossGradientGramProductAndCostAreThoseOfOneProcess() {
        List<double[]> alone = derivatives(Ranks.ALONE);
        for (List<double[]> shared : ThreadRanks.run(3, SharedInversionTest::derivatives)) {
            for (int i = 0; i < alone.size(); i++) {
                assertThat(Vectors.relativeError(shared.get(i), alone.get(i))).isLessThan(1e-12);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"LBFGS, 8, true, 20", "NGD, 3, false, 10", "NGD, 1, false, 6", "NGD, 2, true, 10"})
    void theSameShotsInEachStepGiveTheModelOfOneProcess(Method method, int shots, boolean field, int solves) {
        Survey survey = InversionTest.survey(field, FIXED.wavelet());
        List<float[]> data = InversionTest.model(survey, TRUTH);
        new AddedNoise(0.1, 0, 1).addTo(survey, data);
        InversionInput input = InversionTest.input(survey, data);
        InversionOptions options =
                new InversionOptions(solves).method(method).shots(shots).bands().estimatesWavelet(field);
        Inversion.Result alone = inversion(input, options).run(_ -> {});
        Inversion.Result shared =
                agreed(3, ranks -> inversion(share(input, ranks), options).run(_ -> {}));
        assertThat(Vectors.relativeError(
                        Vectors.subtract(shared.velocity(), input.start()),
                        Vectors.subtract(alone.velocity(), input.start())))
                .isLessThan(5e-3);
        assertThat(shared.solves()).isCloseTo(alone.solves(), within(1e-9));
        assertThat(shared.misfit()).isCloseTo(alone.misfit(), withinPercentage(0.1));
    }

    @Test
    void ranksLeaveAsManyStepsInTheBudgetAsOneProcessHas() {
        assertThat(ThreadRanks.run(
                        6,
                        ranks -> inversion(share(WHOLE, ranks), new InversionOptions(50))
                                .shotsInStep()))
                .containsOnly(inversion(WHOLE, new InversionOptions(50)).shotsInStep());
    }

    @Test
    void aRunGoesOnToTheSameBitsWithAsManyRanksAndWithinItsBudgetWithOthers() {
        Survey towed = InversionTest.survey(true, FIXED.wavelet());
        InversionInput input = InversionTest.input(towed, InversionTest.model(towed, TRUTH));
        InversionOptions options = new InversionOptions(22).bands(3);
        List<List<double[]>> states = new ArrayList<>();
        Inversion.Result unbroken = agreed(
                3,
                ranks -> inversion(share(input, ranks), options)
                        .run(_ -> {}, ranks.isFirst() ? new Checkpoints(List.of(), states::add) : Checkpoints.NONE));
        Function<Ranks, Inversion.Result> resume = ranks -> inversion(share(input, ranks), options)
                .run(_ -> {}, new Checkpoints(states.get(states.size() - 4), _ -> {}));
        assertThat(agreed(3, resume).velocity()).isEqualTo(unbroken.velocity());
        double atStart = inversion(input, new InversionOptions(1)).run(_ -> {}).misfit();
        for (int size : new int[] {1, 8}) {
            Inversion.Result resumed = agreed(size, resume);
            assertThat(resumed.solves()).isBetween(18.0, 22.0);
            assertThat(resumed.misfit()).isLessThan(0.7 * atStart);
        }
    }

    @Test
    void ranksWithDifferentMemoryStayInStepAndWithinTheBudget() {
        InversionOptions options =
                new InversionOptions(16).shots(8).cgIterations(2).bands();
        MemoryUse roomy = inversion(WHOLE, options).plan().memory();
        List<Long> planned = Collections.synchronizedList(new ArrayList<>());
        Inversion.Result result = agreed(2, ranks -> {
            Numerics numerics =
                    Numerics.AUTOMATIC.withMemory(roomy.most() - (ranks.isFirst() ? 0 : 2 * roomy.device() / 3));
            Inversion inversion = new Inversion(Backends.cpu(), share(WHOLE, ranks), numerics, options);
            planned.add(inversion.plan().memory().device());
            return inversion.run(_ -> {});
        });
        assertThat(planned).doesNotHaveDuplicates();
        assertThat(result.iterations()).isPositive();
        assertThat(result.solves()).isLessThanOrEqualTo(16 + 1e-9);
    }

    private static Band band(List<Spread> sources) {
        List<Shot> shots = sources.stream()
                .map(source -> new Shot(source, sources.getFirst()))
                .toList();
        return new Band(
                new Survey(shots, FIXED.wavelet(), new Axis(2, 0.01)),
                shot -> new float[] {shot, 1},
                null,
                1,
                1,
                1,
                0,
                Long.MAX_VALUE);
    }

    @Property(tries = 60, seed = "7")
    void drawsGiveEveryRankAsMuchWorkAndUseEveryShot(
            @ForAll @IntRange(min = 9, max = 60) int all,
            @ForAll @IntRange(min = 1, max = 8) int wanted,
            @ForAll @IntRange(min = 1, max = 9) int size,
            @ForAll boolean encoded,
            @ForAll boolean holdsOut) {
        int[] heldOut = holdsOut && all > 9 ? new int[] {all / 2} : new int[0];
        Band band = band(
                IntStream.range(0, all).mapToObj(shot -> Spread.point(shot, 1)).toList());
        Set<Integer> fired = ConcurrentHashMap.newKeySet();
        List<Long> nextDraws = ThreadRanks.run(size, ranks -> {
            Sampling sampling = Sampling.of(wanted, all, encoded, heldOut, ranks);
            RandomGenerator random = new SplittableRandom(1);
            Supplier<MiniBatch> draws = sampling.miniBatches(band, random);
            for (int step = 0; step < all; step++) {
                List<Shot> shots = draws.get().shots();
                assertThat(shots).hasSizeLessThanOrEqualTo(sampling.share());
                assertThat(ranks.sum(shots.size())).isEqualTo(wanted);
                shots.stream()
                        .flatMap(shot -> IntStream.range(0, shot.amplitudes().length)
                                .filter(i -> shot.amplitudes()[i] != 0)
                                .mapToObj(shot.sources()::position))
                        .forEach(source -> {
                            if (!encoded || wanted % size == 0) {
                                assertThat((int) source[0] % size).isEqualTo(ranks.rank());
                            }
                            fired.add((int) source[0]);
                        });
            }
            return random.nextLong();
        });
        assertThat(fired).hasSize(all - heldOut.length).allMatch(shot -> Arrays.binarySearch(heldOut, shot) < 0);
        assertThat(nextDraws).containsOnly(nextDraws.getFirst());
    }

    @Test
    void aSubsetTakesOneShotFromEachQuarterOfAnAreaOrOfTheRanksLine() {
        Band area = band(IntStream.range(0, 64)
                .mapToObj(shot -> Spread.point(shot % 8, shot >> 3, 1))
                .toList());
        Supplier<MiniBatch> draws =
                Sampling.of(4, 64, false, new int[0], Ranks.ALONE).miniBatches(area, new SplittableRandom(1));
        for (int step = 0; step < 20; step++) {
            assertThat(draws.get().shots().stream()
                            .map(shot -> shot.sources().position(0))
                            .map(at -> List.of(at[0] < 4, at[1] < 4)))
                    .hasSize(4)
                    .doesNotHaveDuplicates();
        }
        Band line = band(
                IntStream.range(0, 64).mapToObj(shot -> Spread.point(shot, 1)).toList());
        assertThat(ThreadRanks.run(
                        4,
                        ranks -> (int) Sampling.of(4, 64, false, new int[0], ranks)
                                        .miniBatches(line, new SplittableRandom(1))
                                        .get()
                                        .shots()
                                        .getFirst()
                                        .sources()
                                        .position(0)[0]
                                / 16))
                .containsExactlyInAnyOrder(0, 1, 2, 3);
    }
}
