package natgrad.seismic.invert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.NotFiniteException;
import natgrad.core.linear.Vectors;
import natgrad.core.optimise.Checkpoints;
import natgrad.core.optimise.StopReason;
import natgrad.core.problem.Bounds;
import natgrad.core.problem.DerivativeChecks;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Gate;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.calibrate.Fit;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.data.CausalFilter;
import natgrad.seismic.data.Noise;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.misfit.MisfitKind;
import natgrad.seismic.misfit.TraceMetrics;
import natgrad.seismic.synthetic.AddedNoise;
import natgrad.seismic.synthetic.FoldedLayers;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InversionTest {
    static final Domain DOMAIN = new Domain(new Axis(80, 25), new Axis(32, 25));
    private static final FoldedLayers EARTH = new FoldedLayers(DOMAIN, 100, 3);
    static final double[] TRUTH = EARTH.truth();
    static final Survey FIXED = survey(false, Wavelet.ricker(6, 0.25));
    static final List<float[]> DATA = model(FIXED, TRUTH);

    static Survey survey(boolean towed, Wavelet wavelet) {
        Spread line = Spread.line(new Axis(40, 50), 25);
        return new Survey(
                IntStream.range(0, 8)
                        .mapToObj(i -> towed
                                ? new Shot(Spread.point(1000 + 130 * i, 30), Spread.line(new Axis(20, 50, 130 * i), 25))
                                : new Shot(Spread.point(110 + 250 * i, 30), line))
                        .toList(),
                wavelet,
                new Axis(161, 0.01));
    }

    static List<float[]> model(Survey survey, double[] velocity) {
        try (WaveSolver solver = new WaveSolver(new Plan(
                Backends.cpu(),
                DOMAIN,
                survey,
                VelocityRange.of(velocity),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.LOSS, survey)))) {
            return solver.in(velocity).model();
        }
    }

    static InversionInput input(Survey survey, List<float[]> data) {
        double[] start = EARTH.start();
        return new InversionInput(
                DOMAIN,
                survey,
                data::get,
                start,
                Bounds.between(start.length, 1500, 4500).fixing(node -> DOMAIN.depthOf(node) < 100, start));
    }

    private static Inversion.Result invert(InversionInput input, InversionOptions options) {
        Inversion.Result result = new Inversion(Backends.cpu(), input, Numerics.AUTOMATIC, options).run(_ -> {});
        assertThat(result.solves()).isLessThanOrEqualTo(options.solves() + 1e-9);
        assertThat(input.bounds().project(result.velocity())).isEqualTo(result.velocity());
        return result;
    }

    /** The model error as a share of the start's. */
    static double error(Inversion.Result result) {
        return Vectors.relativeError(result.velocity(), TRUTH) / Vectors.relativeError(EARTH.start(), TRUTH);
    }

    @Test
    void withMutesTheGradientAtTheTruthIsZero() {
        Survey muted = new Survey(
                FIXED.shots().stream()
                        .map(shot -> new Shot(
                                shot.sources(),
                                shot.amplitudes(),
                                shot.receivers(),
                                Collections.nCopies(40, new Gate(0.5, 0.5, 1.2, 0.1))))
                        .toList(),
                FIXED.wavelet(),
                FIXED.time());
        try (WaveSolver solver = new WaveSolver(new Plan(
                Backends.cpu(),
                DOMAIN,
                muted,
                VelocityRange.of(TRUTH),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.GRADIENT, muted)))) {
            Problem problem = new WaveProblem(solver, DATA::get);
            assertThat(Vectors.norm(
                            problem.evaluate(TRUTH, Problem.Need.GRADIENT).gradient()))
                    .isLessThan(0.01
                            * Vectors.norm(problem.evaluate(EARTH.start(), Problem.Need.GRADIENT)
                                    .gradient()));
            assertThatThrownBy(() -> solver.in(TRUTH).migrate(false, (_, _) -> new float[7]))
                    .hasMessageContaining("7 samples");
            assertThatThrownBy(() -> new WaveProblem(solver, _ -> new float[7]).evaluate(TRUTH, Problem.Need.LOSS))
                    .hasMessageContaining("7 samples");
        }
    }

    @Test
    void noNodeBecomesTooSlowForTheGrid() {
        double[] start = Vectors.filled(TRUTH.length, 1260);
        // The sign of these data pulls the model both ways.
        InversionInput input = new InversionInput(
                DOMAIN,
                FIXED,
                shot -> Floats.scale(-1, DATA.get(shot)),
                start,
                Bounds.between(start.length, 300, 4500));
        Inversion.Result result = invert(input, new InversionOptions(6).bands());
        assertThat(Arrays.stream(result.velocity()).min().orElseThrow())
                .isCloseTo(result.plan().slowestVelocity(), withinPercentage(0.5));
    }

    @Test
    void dataThatTurnToNanStopTheRunBeforeThatPointIsSaved() {
        List<float[]> data = DATA.stream().map(float[]::clone).toList();
        Inversion inversion = new Inversion(
                Backends.cpu(),
                input(FIXED, data),
                Numerics.AUTOMATIC,
                new InversionOptions(30).whitening(false).bands(3));
        List<Double> misfits = new ArrayList<>();
        assertThatThrownBy(() -> inversion.run(step -> {
                    misfits.add(step.misfit());
                    data.getFirst()[100] = Float.NaN;
                }))
                .isInstanceOf(NotFiniteException.class);
        assertThat(misfits).isNotEmpty().allMatch(Double::isFinite);
    }

    @Test
    void theDefaultBeatsLbfgsAndAdamAndThePublishedMethodBeatsGradientDescent() {
        InversionInput input = input(FIXED, DATA);
        assertThat(error(invert(input, new InversionOptions(30))))
                .isLessThan(0.6)
                .isLessThan(error(invert(input, new InversionOptions(30).method(Method.LBFGS))))
                .isLessThan(error(invert(input, new InversionOptions(30).method(Method.ADAM))));

        // With no low bands, the published method needs a start that does not skip cycles.
        InversionInput near = new InversionInput(
                DOMAIN,
                FIXED,
                DATA::get,
                Vectors.add(TRUTH, 0.3, Vectors.subtract(input.start(), TRUTH)),
                input.bounds());
        assertThat(invert(near, InversionOptions.published(60)).misfit())
                .isLessThan(invert(near, InversionOptions.published(60).method(Method.GD))
                        .misfit());
    }

    @ParameterizedTest
    @CsvSource({"h1, L2, 1", "w2, W2, 2", "l2, HUBER, 2", "l2, CORRELATION, 2", "l2, ENVELOPE, 2", "l2, L2, 8"})
    void otherMetricsMisfitsAndBatchesImproveTheModel(String metric, MisfitKind misfit, int shots) {
        InversionOptions options = new InversionOptions(40)
                .metric(TraceMetrics.named(metric, FIXED.wavelet()))
                .misfit(misfit)
                // Whitening leaves traces with many cycles, which blunts optimal transport.
                .whitening(misfit != MisfitKind.W2)
                .shots(shots)
                .bands();
        assertThat(error(invert(input(FIXED, DATA), options))).isLessThan(0.9);
    }

    @ParameterizedTest
    @CsvSource({
        "NGD, l2, 1, false, 20",
        "NGD, h1, 2, true, 24",
        "NGD, l2, 8, false, 50",
        "LBFGS, l2, 8, false, 30",
        "ADAM, l2, 1, false, 12",
        "GD, l2, 8, false, 24"
    })
    void aResumedRunEndsWithTheSameBits(Method method, String metric, int shots, boolean field, int solves) {
        Survey survey = field ? survey(true, FIXED.wavelet()) : FIXED;
        InversionOptions options = new InversionOptions(solves)
                .method(method)
                .metric(TraceMetrics.named(metric, survey.wavelet()))
                .shots(shots)
                .bands(3)
                .estimatesWavelet(field);
        Inversion inversion = new Inversion(
                Backends.cpu(), input(survey, field ? model(survey, TRUTH) : DATA), Numerics.AUTOMATIC, options);
        List<List<double[]>> states = new ArrayList<>();
        List<String> steps = new ArrayList<>();
        Function<Inversion.Progress, String> shown =
                step -> step.iteration() + " " + step.solves() + " " + step.misfit();
        Inversion.Result unbroken =
                inversion.run(step -> steps.add(shown.apply(step)), new Checkpoints(List.of(), states::add));
        // Once in the low band, and once in the last.
        for (int stop : new int[] {2, states.size() - 3}) {
            List<String> joined = new ArrayList<>(steps.subList(0, stop + 1));
            Inversion.Result resumed =
                    inversion.run(step -> joined.add(shown.apply(step)), new Checkpoints(states.get(stop), _ -> {}));
            assertThat(resumed.velocity()).isEqualTo(unbroken.velocity());
            assertThat(resumed.solves()).isEqualTo(unbroken.solves()).isLessThanOrEqualTo(solves + 1e-9);
            assertThat(joined).isEqualTo(steps);
        }
    }

    @Test
    void whatTheGatesShutOutCannotSteerTheResult() {
        Gate gate = new Gate(0.5, 0, 1.3, 0.1);
        Survey gated = new Survey(
                FIXED.shots().stream()
                        .map(shot -> new Shot(
                                shot.sources(), shot.amplitudes(), shot.receivers(), Collections.nCopies(40, gate)))
                        .toList(),
                FIXED.wavelet(),
                FIXED.time());
        List<float[]> spoilt = DATA.stream()
                .map(gather -> Floats.of(gather.length, i -> i % 161 > 145 ? 0.1 * Floats.maxAbs(gather) : gather[i]))
                .toList();
        Inversion.Result result = invert(
                input(gated, spoilt), new InversionOptions(20).whitening(false).bands(3, 5));
        assertThat(error(result)).isLessThan(0.9);
        assertThat(result.misfit()).isLessThan(0.1);
    }

    @Test
    void theTrueModelStaysAndAHeldOutShotNeverSteers() {
        InversionInput atTruth = new InversionInput(
                DOMAIN,
                FIXED,
                shot -> Floats.scale(1.05, DATA.get(shot)),
                TRUTH,
                Bounds.between(TRUTH.length, 1400, 4500));
        assertThat(Vectors.relativeError(
                        invert(atTruth, new InversionOptions(12)).velocity(), TRUTH))
                .isLessThan(1e-3);

        // Within the first stages, a held-out shot sets only the prior's strength.
        InversionOptions options = new InversionOptions(6).bands().prior(0);
        Inversion.Result clean = invert(input(FIXED, DATA), options);
        assertThat(clean.heldOut()).containsExactly(4);
        List<float[]> spoilt = new ArrayList<>(DATA);
        spoilt.set(4, model(FIXED, EARTH.start()).get(4));
        List<double[]> steps = new ArrayList<>();
        Inversion.Result result = new Inversion(Backends.cpu(), input(FIXED, spoilt), Numerics.AUTOMATIC, options)
                .run(step -> steps.add(step.velocity()));
        assertThat(steps.getLast()).isEqualTo(clean.velocity());
        // That shot is what the start predicts, so no update may be returned.
        assertThat(result.velocity()).isEqualTo(EARTH.start());
        assertThat(result.verdict().judgement()).contains("the result is the start");
    }

    @Test
    void dataThatWereMutedBeforehandAreFittedExactlyInEveryBand() {
        Gate late = new Gate(1, 0.6, Double.POSITIVE_INFINITY, 0.05);
        Survey muted = new Survey(
                FIXED.shots().stream()
                        .map(shot -> new Shot(
                                shot.sources(), shot.amplitudes(), shot.receivers(), Collections.nCopies(40, late)))
                        .toList(),
                FIXED.wavelet(),
                FIXED.time());
        List<float[]> data = DATA.stream()
                .map(gather -> Floats.of(gather.length, i -> i % 161 < 55 ? 0 : gather[i]))
                .toList();
        List<Double> misfits = new ArrayList<>();
        new Inversion(
                        Backends.cpu(),
                        new InversionInput(DOMAIN, muted, data::get, TRUTH, Bounds.between(TRUTH.length, 1400, 4500)),
                        Numerics.AUTOMATIC,
                        new InversionOptions(10).whitening(false).bands(4).misfit(MisfitKind.L2))
                .run(step -> misfits.add(step.misfit()));
        assertThat(misfits.getFirst()).isLessThan(0.02);
    }

    @Test
    void aTowedSpreadInvertsBySubsets() {
        Survey towed = survey(true, FIXED.wavelet());
        assertThat(error(invert(input(towed, model(towed, TRUTH)), new InversionOptions(40))))
                .isLessThan(0.85);
    }

    @Test
    void aSeedRepeatsToTheBitAndTheAmplitudeDoesNotMatter() {
        double[] first = invert(input(FIXED, DATA), new InversionOptions(6)).velocity();
        assertThat(invert(input(FIXED, DATA), new InversionOptions(6)).velocity())
                .isEqualTo(first);
        assertThat(invert(input(FIXED, DATA), new InversionOptions(6).seed(2)).velocity())
                .isNotEqualTo(first);
        Survey faint = survey(
                false,
                new Wavelet(
                        Vectors.scale(1e-12, FIXED.wavelet().samples()),
                        FIXED.wavelet().interval()));
        double[] scaled = invert(
                        input(
                                faint,
                                DATA.stream()
                                        .map(gather -> Floats.scale(1e-12, gather))
                                        .toList()),
                        new InversionOptions(6))
                .velocity();
        assertThat(Vectors.relativeError(scaled, first)).isLessThan(1e-3);
    }

    @Property(tries = 8, seed = "10")
    void anyBudgetIsKept(@ForAll @IntRange(min = 2, max = 12) int solves, @ForAll Method method) {
        // All shots in each step take 5.3 solves to make one.
        boolean whole = method == Method.LBFGS || method == Method.GD;
        assertThat(invert(input(FIXED, DATA), new InversionOptions(solves + (whole ? 4 : 0)).method(method))
                        .reason())
                .isEqualTo(StopReason.BUDGET);
    }

    @Test
    void noiseIsMeasuredAndNotFitted() {
        List<float[]> noisy = DATA.stream().map(float[]::clone).toList();
        new AddedNoise(0.3, 0, 1).addTo(FIXED, noisy);
        double noise = Vectors.norm(Vectors.subtract(Floats.join(noisy), Floats.join(DATA)));
        assertThat(Noise.beforeArrivals(FIXED, noisy::get, 4500, Ranks.ALONE))
                .isCloseTo(noise * noise / (8 * 40 * 161), withinPercentage(10));
        Inversion.Result result = invert(input(FIXED, noisy), new InversionOptions(2000));
        assertThat(result.reason()).isEqualTo(StopReason.LEVELLED_OFF);
        assertThat(result.misfit()).isCloseTo(noise / Vectors.norm(Floats.join(noisy)), withinPercentage(3));
        assertThat(error(result)).isLessThan(0.9);
    }

    @Test
    void filteringTheDataIsFiringTheFilteredWavelet() {
        for (double cutoff : new double[] {3, 18}) {
            CausalFilter filter = CausalFilter.forRecord(
                    f -> 1 / Math.sqrt((1e-5 + FIXED.wavelet().relativePower(f)) * (1 + Math.pow(f / cutoff, 16))),
                    FIXED.time());
            Band band = Band.of(input(FIXED, DATA), filter, cutoff, Long.MAX_VALUE);
            Plan whole = new Plan(
                    Backends.cpu(),
                    DOMAIN,
                    FIXED,
                    VelocityRange.of(TRUTH),
                    Numerics.AUTOMATIC,
                    Workload.of(Problem.Need.LOSS, FIXED));
            try (WaveSolver solver =
                    new WaveSolver(whole.forBand(DOMAIN, band.survey(), Workload.of(Problem.Need.GRADIENT, FIXED)))) {
                // The data have the thinnest layer, which reflects 1.5% of the lowest band. That band's own is thicker.
                double[] filtered = Floats.join(
                        IntStream.range(0, 8).mapToObj(band.observed()::gather).toList());
                assertThat(Vectors.relativeError(Floats.join(solver.in(TRUTH).model()), filtered))
                        .isLessThan(solver.plan().layers().equals(whole.layers()) ? 3e-3 : 0.02);
            }
        }
    }

    @Test
    void drawsAverageToTheWholeSurveyAndPenalisedGradientsAreExact() {
        InversionInput input = input(FIXED, DATA);
        Band band = Band.of(input, null, Double.POSITIVE_INFINITY, Long.MAX_VALUE);
        try (WaveSolver solver = new WaveSolver(new Plan(
                Backends.cpu(),
                DOMAIN,
                FIXED,
                input.range(),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.GRADIENT, FIXED)))) {
            Problem whole = new WaveProblem(solver, DATA::get);
            double loss = whole.evaluate(input.start(), Problem.Need.LOSS).loss();
            for (boolean encoded : List.of(true, false)) {
                Problem drawn = new WaveProblem(
                        solver,
                        Sampling.of(2, 8, encoded, new int[0], Ranks.ALONE).miniBatches(band, new SplittableRandom(1)),
                        band.misfit(MisfitKind.L2));
                double sum = 0;
                for (int draw = 0; draw < 40; draw++, drawn.redraw()) {
                    sum += drawn.evaluate(input.start(), Problem.Need.LOSS).loss();
                }
                assertThat(sum / 40).isCloseTo(loss, withinPercentage(encoded ? 5 : 1e-6));
            }
            Problem penalised = Penalties.addTo(
                    whole,
                    input,
                    band,
                    new InversionOptions(1).totalVariation(0.1).smoothness(1),
                    new Fit.Prediction(0.5, 0.5, 0.5, 0),
                    new double[0]);
            double[] towardsTruth = Vectors.subtract(TRUTH, input.start());
            double[] point = Vectors.add(input.start(), 0.5, towardsTruth);
            assertThat(DerivativeChecks.taylor(penalised, point, Vectors.scale(0.1, towardsTruth), 4)
                            .isSecondOrder(2e-3))
                    .isTrue();
            assertThat(whole.evaluate(Vectors.scale(2, TRUTH), Problem.Need.GRADIENT)
                            .loss())
                    .isInfinite();
        }
    }
}
