package natgrad.seismic.wave;

import static natgrad.seismic.wave.BackendContract.BLOCK;
import static natgrad.seismic.wave.BackendContract.LINE;
import static natgrad.seismic.wave.BackendContract.PLAIN;
import static natgrad.seismic.wave.BackendContract.SURVEY;
import static natgrad.seismic.wave.BackendContract.WATER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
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
import natgrad.seismic.invert.TraceMetrics;
import natgrad.seismic.synthetic.FoldedLayers;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        assertThat(Vectors.relativeError(cpu.inWater(PLAIN, x, z, LINE, time), WATER.gather(x, z, LINE, time)))
                .isLessThan(5e-3);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 6, 8})
    void theAutomaticStepStaysStableForThousandsOfSteps(int order) {
        RandomGenerator random = new SplittableRandom(order);
        Domain domain = new Domain(
                PLAIN.axes(),
                order > 4,
                order % 4 == 0 ? Vectors.of(PLAIN.nodes(), _ -> random.nextDouble(1000, 2700)) : new double[0]);
        Survey survey = new Survey(
                List.of(new Shot(Spread.point(300, 100), Spread.point(50, 50))), WATER.wavelet(), new Axis(2000, 0.02));
        double[] fast = Vectors.filled(PLAIN.nodes(), 4500);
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
                WATER.wavelet(),
                new Axis(150, 0.008));
        try (WaveSolver saving = cpu.solver(domain, survey, velocity, Numerics.AUTOMATIC);
                WaveSolver full = cpu.solver(
                        domain,
                        survey,
                        velocity,
                        Numerics.AUTOMATIC.withStride(1).withEveryCell())) {
            List<Function<Wavefields, double[]>> results = new ArrayList<>();
            results.add(fields -> Floats.join(fields.model()));
            results.add(fields -> fields.jacobian().apply(change));
            results.add(fields -> fields.migrate(true, (_, traces) -> traces));
            for (String metric : List.of("l2", "h1", "h2", "h-1", "hdot1", "hdot-1", "fisher-rao", "w2")) {
                results.add(fields -> fields.gram(TraceMetrics.named(metric, survey.wavelet()))
                        .apply(change));
            }
            Wavefields saved = saving.in(velocity);
            Wavefields whole = full.in(velocity);
            assertThat(results)
                    .allSatisfy(result -> assertThat(Vectors.relativeError(result.apply(saved), result.apply(whole)))
                            .isLessThan(3e-3));
            assertThat(saving.updates()).isLessThan(full.updates() / 2);
            assertThat(DerivativeChecks.dotTest(saved.jacobian(), change, new SplittableRandom(1)))
                    .isLessThan(1e-5);
        }
    }

    @Test
    void otherUnitsAndAmplitudesGiveTheSameTraces() {
        Domain kilometres = new Domain(new Axis(43, 0.015), new Axis(29, 0.012));
        Wavelet faint = new Wavelet(
                Vectors.scale(1e-20, WATER.wavelet().samples()), WATER.wavelet().interval());
        Survey scaled = new Survey(
                List.of(new Shot(Spread.point(0.301, 0.041), Spread.line(new Axis(7, 0.0973, 0.011), 0.0555))),
                faint,
                SURVEY.time());
        double[] slow = Vectors.scale(1e-3, BLOCK);
        try (WaveSolver metres = cpu.solver(PLAIN, SURVEY, BLOCK, Numerics.AUTOMATIC);
                WaveSolver other = cpu.solver(kilometres, scaled, slow, Numerics.AUTOMATIC)) {
            assertThat(Vectors.relativeError(
                            Floats.widen(other.in(slow).model().getFirst(), 1e20),
                            Floats.widen(metres.in(BLOCK).model().getFirst(), 1)))
                    .isLessThan(1e-5);
        }
    }

    @Test
    void refusesAnUnstableStepWithTheLimit() {
        Domain domain = new Domain(new Axis(70, 10), new Axis(40, 10));
        assertThatThrownBy(() -> plan(domain, SURVEY, 4500, Numerics.AUTOMATIC.withTimeStep(0.0014)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("unstable", "1.195 ms");
    }

    @Test
    void refusesAGridTooCoarseForTheWavelet() {
        Survey survey = new Survey(SURVEY.shots(), Wavelet.ricker(25, 0.06), SURVEY.time());
        assertThatThrownBy(() -> plan(new Domain(new Axis(40, 25), new Axis(40, 25)), survey, 1500, Numerics.AUTOMATIC))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("0.87 points per wavelength", "spacing of 7.2");
    }

    @Test
    void refusesWhatCannotFitBeforeAllocatingIt() {
        assertThatThrownBy(() -> new Survey(
                        List.of(new Shot(LINE, Spread.line(new Axis(106_615, 1), 0))),
                        WATER.wavelet(),
                        new Axis(47_397, 0.001)))
                .hasMessageContaining("106,615 receivers by 47,397 samples");
        assertThatThrownBy(() -> plan(PLAIN, SURVEY, 1500, Numerics.AUTOMATIC.withMemory(1000)))
                .hasMessageContaining("One shot needs");
    }

    @Test
    void refusesPointsOutsideTheModelOrOnAFreeSurface() {
        assertThatThrownBy(() -> cpu.inWater(PLAIN, 5e6, 10, LINE, SURVEY.time()))
                .hasMessageContainingAll("5,000,000", "630", "scalar", "origin");
        assertThatThrownBy(() -> cpu.inWater(new Domain(PLAIN.axes(), true, new double[0]), 10, 0, LINE, SURVEY.time()))
                .hasMessageContaining("pressure is zero");
    }
}
