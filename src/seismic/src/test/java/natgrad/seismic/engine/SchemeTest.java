package natgrad.seismic.engine;

import static natgrad.seismic.engine.Scene.PLANE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.DerivativeChecks;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.misfit.TraceMetrics;
import natgrad.seismic.synthetic.FoldedLayers;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What lies above the backends: accuracy, savings and refusals. */
class SchemeTest {
    private final CpuContractTest cpu = new CpuContractTest();

    private static Plan plan(Domain domain, Survey survey, double velocity, Numerics numerics) {
        return new Plan(
                Backends.cpu(),
                domain,
                survey,
                new VelocityRange(velocity, velocity),
                numerics,
                Workload.of(Problem.Need.JACOBIAN, survey));
    }

    @Property(tries = 12, seed = "6")
    void tracesAreRightAtAnySamplingAndPosition(
            @ForAll @IntRange(min = 3, max = 600) int tenthsOfMilliseconds,
            @ForAll @IntRange(min = 0, max = 630) int x,
            @ForAll @IntRange(min = 130, max = 336) int z) {
        Axis time = new Axis(7000 / tenthsOfMilliseconds, tenthsOfMilliseconds * 1e-4, 0.05);
        assertThat(Vectors.relativeError(
                        cpu.inWater(PLANE, PLANE.domain, new double[] {x, z}, time),
                        PLANE.water.gather(new double[] {x, z}, PLANE.receivers, time)))
                .isLessThan(5e-3);
    }

    @ParameterizedTest
    @CsvSource({"PLANE, 2", "PLANE, 4", "PLANE, 6", "PLANE, 8", "VOLUME, 2", "VOLUME, 8"})
    void theAutomaticStepStaysStableForThousandsOfSteps(Scene scene, int order) {
        RandomGenerator random = new SplittableRandom(order);
        Domain domain = new Domain(
                scene.domain.axes(),
                order > 4,
                order % 4 == 0 ? Vectors.of(scene.domain.nodes(), _ -> random.nextDouble(1000, 2700)) : new double[0]);
        Survey survey = new Survey(
                List.of(new Shot(Spread.point(scene.at(0.48, 0.4, 0.3)), Spread.point(scene.at(0.08, 0.05, 0.15)))),
                scene.water.wavelet(),
                new Axis(2000, 0.01));
        double[] fast = Vectors.filled(scene.domain.nodes(), 4500);
        try (WaveSolver solver = new WaveSolver(plan(domain, survey, 4500, Numerics.AUTOMATIC.withOrder(order)))) {
            float[] trace = solver.in(fast).model().getFirst();
            assertThat(Floats.energy(trace, 1900, 2000)).isLessThan(1e-9 * Floats.energy(trace, 0, 100));
        }
    }

    @Property(tries = 4, seed = "7")
    void skippingCellsAndStepsChangesNothingThatMatters(@ForAll @IntRange(max = 1000) int seed) {
        Domain domain = new Domain(new Axis(330, 15), new Axis(90, 12));
        double[] velocity = new FoldedLayers(domain, 100, seed).truth();
        double[] change = Vectors.gaussian(velocity.length, new SplittableRandom(seed));
        Survey survey = new Survey(
                List.of(new Shot(Spread.point(1000 + seed, 30), Spread.line(new Axis(60, 41), 20))),
                PLANE.water.wavelet(),
                new Axis(150, 0.008));
        try (WaveSolver saving = cpu.solver(domain, survey, velocity, Numerics.AUTOMATIC);
                WaveSolver full = cpu.solver(
                        domain,
                        survey,
                        velocity,
                        Numerics.AUTOMATIC.withStride(1).withEveryCell())) {
            List<Function<LinearisedModelling, double[]>> results = new ArrayList<>();
            results.add(fields -> Floats.join(fields.model()));
            results.add(fields -> fields.jacobian().apply(change));
            results.add(fields -> fields.migrate(true, (_, traces) -> traces));
            for (String metric : List.of("l2", "h1", "h2", "h-1", "hdot1", "hdot-1", "fisher-rao", "w2")) {
                results.add(fields -> fields.gram(TraceMetrics.named(metric, survey.wavelet()))
                        .apply(change));
            }
            LinearisedModelling saved = saving.in(velocity);
            LinearisedModelling whole = full.in(velocity);
            assertThat(results)
                    .allSatisfy(result -> assertThat(Vectors.relativeError(result.apply(saved), result.apply(whole)))
                            .isLessThan(3e-3));
            assertThat(saving.updates()).isLessThan(full.updates() / 2);
            assertThat(DerivativeChecks.dotTest(saved.jacobian(), change, new SplittableRandom(1)))
                    .isLessThan(1e-5);
        }
    }

    @Test
    void aLargeVolumeMatchesTheAnalyticSolutionAndPassesTheDotTest() {
        // Large enough for several strips and ragged reaches, and for kernels of its own.
        Domain domain = new Domain(new Axis(70, 15), new Axis(85, 14), new Axis(75, 12));
        Spread receivers = new Spread(IntStream.range(0, 12)
                .mapToObj(i -> new double[] {91.3 * i, 1170 - 83.1 * i, 17 + 71.7 * i})
                .toList());
        double[] source = {703, 810, 31};
        Axis time = new Axis(110, 0.008);
        Analytic water = Scene.VOLUME.water;
        double[] velocity = Vectors.filled(domain.nodes(), water.velocity());
        try (WaveSolver solver = cpu.solver(
                domain,
                new Survey(List.of(new Shot(Spread.point(source), receivers)), water.wavelet(), time),
                velocity,
                Numerics.AUTOMATIC)) {
            LinearisedModelling fields = solver.in(velocity);
            assertThat(Vectors.relativeError(Floats.join(fields.model()), water.gather(source, receivers, time)))
                    .isLessThan(3e-3);
            assertThat(solver.updates())
                    .isLessThan(solver.plan().cells() * (long) solver.plan().steps() / 2)
                    .isGreaterThan(0);
            RandomGenerator random = new SplittableRandom(1);
            assertThat(DerivativeChecks.dotTest(fields.jacobian(), Vectors.gaussian(velocity.length, random), random))
                    .isLessThan(1e-5);
        }
    }

    @Test
    void otherUnitsAndAmplitudesGiveTheSameTraces() {
        Domain kilometres = new Domain(new Axis(43, 0.015), new Axis(29, 0.012));
        Wavelet faint = new Wavelet(
                Vectors.scale(1e-20, PLANE.water.wavelet().samples()),
                PLANE.water.wavelet().interval());
        UnaryOperator<Spread> inKilometres = spread -> new Spread(
                spread.positions().stream().map(at -> Vectors.scale(1e-3, at)).toList());
        Shot first = PLANE.survey.shots().getFirst();
        Survey scaled = new Survey(
                List.of(new Shot(inKilometres.apply(first.sources()), inKilometres.apply(first.receivers()))),
                faint,
                PLANE.survey.time());
        double[] slow = Vectors.scale(1e-3, PLANE.block);
        try (WaveSolver metres = cpu.solver(PLANE.domain, PLANE.survey, PLANE.block, Numerics.AUTOMATIC);
                WaveSolver other = cpu.solver(kilometres, scaled, slow, Numerics.AUTOMATIC)) {
            assertThat(Vectors.relativeError(
                            Floats.widen(other.in(slow).model().getFirst(), 1e20),
                            Floats.widen(metres.in(PLANE.block).model().getFirst(), 1)))
                    .isLessThan(1e-5);
        }
    }

    @Test
    void refusesAnUnstableStepWithTheLimit() {
        Domain domain = new Domain(new Axis(70, 10), new Axis(40, 10));
        assertThatThrownBy(() -> plan(domain, PLANE.survey, 4500, Numerics.AUTOMATIC.withTimeStep(0.0014)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("unstable", "1.195 ms");
    }

    @Test
    void refusesAGridTooCoarseForTheWavelet() {
        Survey survey = new Survey(PLANE.survey.shots(), Wavelet.ricker(25, 0.06), PLANE.survey.time());
        assertThatThrownBy(() -> plan(new Domain(new Axis(40, 25), new Axis(40, 25)), survey, 1500, Numerics.AUTOMATIC))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("0.87 points per wavelength", "spacing of 7.2");
    }

    @Test
    void refusesWhatCannotFitBeforeAllocatingIt() {
        assertThatThrownBy(() -> new Survey(
                        List.of(new Shot(PLANE.receivers, Spread.line(new Axis(106_615, 1), 0))),
                        PLANE.water.wavelet(),
                        new Axis(47_397, 0.001)))
                .hasMessageContaining("106,615 receivers by 47,397 samples");
        assertThatThrownBy(() -> plan(PLANE.domain, PLANE.survey, 1500, Numerics.AUTOMATIC.withMemory(1000)))
                .hasMessageContaining("needs at least");
    }

    @Test
    void refusesPointsOutsideTheModelOrOnAFreeSurface() {
        assertThatThrownBy(() -> cpu.inWater(PLANE, PLANE.domain, new double[] {5e6, 10}, PLANE.survey.time()))
                .hasMessageContainingAll("5,000,000", "630", "scalar", "origin");
        assertThatThrownBy(() -> cpu.inWater(PLANE, PLANE.marine(), new double[] {10, 0}, PLANE.survey.time()))
                .hasMessageContaining("pressure is zero");
    }
}
