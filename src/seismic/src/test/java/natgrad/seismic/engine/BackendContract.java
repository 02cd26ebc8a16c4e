package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.kernels.Scheme;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.TestData;
import natgrad.seismic.Wavelet;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.Raw;
import natgrad.seismic.misfit.TraceMetrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every backend must get right. The grids are tiny, since OpenCL on a CPU is slow. */
abstract class BackendContract {
    abstract Backend backend();

    WaveSolver solver(Domain domain, Survey survey, double[] velocity, Numerics numerics) {
        return solver(backend(), domain, survey, velocity, numerics);
    }

    static WaveSolver solver(Backend backend, Domain domain, Survey survey, double[] velocity, Numerics numerics) {
        VelocityRange range = VelocityRange.of(velocity);
        return new WaveSolver(new Plan(
                backend,
                domain,
                survey,
                range.upTo((1 + DerivativeReport.PERTURBATION) * range.fastest()),
                numerics,
                Workload.of(Problem.Need.JACOBIAN, survey)));
    }

    double[] inWater(Scene scene, Domain domain, double[] source, Axis time) {
        double[] water = Vectors.filled(domain.nodes(), scene.water.velocity());
        Survey survey =
                new Survey(List.of(new Shot(Spread.point(source), scene.receivers)), scene.water.wavelet(), time);
        try (WaveSolver solver = solver(domain, survey, water, Numerics.AUTOMATIC)) {
            return Floats.join(solver.in(water).model());
        }
    }

    /** With just too little memory for the plan before, until one comes that passes the test. */
    Plan squeezed(Scene scene, Survey survey, Numerics numerics, Predicate<MemoryUse> enough) {
        Workload workload = Workload.of(Problem.Need.JACOBIAN, survey).near(scene.block);
        for (long memory = 0; ; ) {
            Plan plan = new Plan(
                    backend(),
                    scene.domain,
                    survey,
                    VelocityRange.of(scene.block),
                    numerics.withMemory(memory),
                    workload);
            if (enough.test(plan.memory())) {
                return plan;
            }
            memory = plan.memory().peak() - plan.memory().wavefield() / 100;
        }
    }

    @ParameterizedTest
    @EnumSource
    void matchesTheAnalyticSolutionBetweenNodes(Scene scene) {
        double[] source = scene.at(0.399, 0.27, 0.597);
        assertThat(Vectors.relativeError(
                        inWater(scene, scene.domain, source, scene.time),
                        scene.water.gather(source, scene.receivers, scene.time)))
                .isLessThan(3e-3);
    }

    @ParameterizedTest
    @EnumSource
    void matchesTheImageSourcesOfAFreeSurfaceAndADensityStep(Scene scene) {
        // With one velocity, the step reflects 1/3 at every angle, and the surface reflects −1.
        Axis z = scene.domain.depth();
        double step = (Math.floor(0.6 * z.size()) + 0.5) * z.spacing();
        Domain domain = new Domain(
                scene.domain.axes(),
                true,
                Vectors.of(scene.domain.nodes(), node -> scene.domain.depthOf(node) < step ? 1000 : 2000));
        DoubleFunction<double[]> at = depth -> scene.at(0.556, 0.2, depth / z.last());
        double[] expected = new double[scene.receivers.size() * scene.time.size()];
        for (int bounces = -3; bounces <= 3; bounces++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                double[] image =
                        scene.water.gather(at.apply(2 * step * bounces + 5 * sign), scene.receivers, scene.time);
                expected = Vectors.add(expected, sign * Math.pow(-1.0 / 3, Math.abs(bounces)), image);
            }
        }
        assertThat(Vectors.relativeError(inWater(scene, domain, at.apply(5), scene.time), expected))
                .isLessThan(0.02);
    }

    /** How many of the random cases in a plane to run. A volume gets a quarter as many. */
    abstract int randomCases();

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void isAsAccurateAsItsPlanSaysWhateverTheGridAndTheContrast(int axes) {
        for (int seed = 0; seed < Integer.getInteger("natgrad.cases", randomCases()) / (axes == 2 ? 1 : 4); seed++) {
            DensityStep step = DensityStep.random(axes, new SplittableRandom(seed));
            Plan plan = step.plan(backend());
            assertThat(step.error(plan))
                    .as("seed %d, with layers of %s and %s", seed, plan.layers(), plan.accuracy())
                    .isLessThan(Math.max(0.01, 1.5 * plan.accuracy().total()));
        }
    }

    @Test
    void hasExactDerivativesWithThickLayersUnderAFreeSurface() {
        Scene scene = Scene.PLANE;
        Survey survey = new Survey(scene.survey.shots().subList(0, 1), Wavelet.ricker(2, 0.6), new Axis(40, 0.04));
        try (WaveSolver solver = solver(scene.marine(), survey, scene.block, Numerics.AUTOMATIC)) {
            assertThat(solver.plan().layers()).allMatch(cells -> cells > Scheme.COLUMN);
            assertThat(DerivativeReport.of(solver, scene.block, survey.shots(), new SplittableRandom(1)))
                    .allMatch(DerivativeReport.Line::passed);
        }
    }

    @ParameterizedTest
    @EnumSource
    void isReciprocal(Scene scene) {
        Spread here = Spread.point(scene.at(0.005, 0.02, 0.023));
        Spread there = Spread.point(scene.at(0.529, 0.9, 0.744));
        Survey survey =
                new Survey(List.of(new Shot(here, there), new Shot(there, here)), scene.water.wavelet(), scene.time);
        try (WaveSolver solver = solver(scene.domain, survey, scene.block, Numerics.AUTOMATIC)) {
            List<float[]> traces = solver.in(scene.block).model();
            assertThat(Vectors.relativeError(Floats.widen(traces.get(0), 1), Floats.widen(traces.get(1), 1)))
                    .isLessThan(1e-4);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "PLANE, 2, false",
        "PLANE, 4, true",
        "PLANE, 6, false",
        "PLANE, 8, true",
        "VOLUME, 8, false",
        "VOLUME, 6, true"
    })
    void matchesTheOracleAndHasExactDerivatives(Scene scene, int order, boolean marine) {
        try (WaveSolver solver = solver(
                marine ? scene.marine() : scene.domain,
                scene.survey,
                scene.block,
                Numerics.AUTOMATIC.withOrder(order))) {
            List<Shot> shots = scene.survey.shots().subList(0, 1);
            Discretisation discrete = solver.plan.discrete;
            double[] expected = Vectors.scale(
                    discrete.gain,
                    new Oracle(discrete.scheme)
                            .gather(discrete.place(shots.getFirst(), null), discrete.medium(scene.block)));
            assertThat(Vectors.relativeError(
                            Floats.join(solver.in(scene.block, shots).model()), expected))
                    .isLessThan(1e-4);
            assertThat(DerivativeReport.of(solver, scene.block, shots, new SplittableRandom(order)))
                    .hasSize(4)
                    .allSatisfy(line -> assertThat(line.passed())
                            .as("%s %s", line.name(), Arrays.toString(line.figures()))
                            .isTrue());
        }
    }

    @ParameterizedTest
    @CsvSource({"PLANE, l2 h1.5 h-1 w2", "VOLUME, h1"})
    void gramProductsAreJTransposeMJAndRepeatToTheBit(Scene scene, String metrics) {
        Survey survey = scene.survey;
        double[] change = Vectors.gaussian(scene.block.length, new SplittableRandom(2));
        try (WaveSolver solver = solver(scene.domain, survey, scene.block, Numerics.AUTOMATIC.withBatch(2))) {
            LinearisedModelling fields = solver.in(scene.block);
            List<float[]> born = fields.born(change);
            for (String name : metrics.split(" ", -1)) {
                Metric metric = TraceMetrics.named(name, survey.wavelet());
                double[] expected = fields.migrate(true, (shot, traces) -> {
                    StateSpace space =
                            new StateSpace(survey.shots().get(shot).receivers().size(), List.of(scene.time));
                    return Floats.narrow(
                            metric.at(space, Floats.widen(traces, 1)).operator().apply(Floats.widen(born.get(shot), 1)),
                            1);
                });
                double before = solver.solves();
                double[] product = fields.gram(metric).apply(change);
                assertThat(solver.solves() - before).isCloseTo(2, within(1e-9));
                assertThat(Vectors.relativeError(product, expected)).as(name).isLessThan(1e-4);
                assertThat(fields.gram(metric).quadraticForm(change))
                        .as(name)
                        .isCloseTo(Vectors.dot(change, expected), withinPercentage(0.01));
            }
            double[] product = fields.gram(Metric.L2).apply(change);
            assertThat(solver.in(scene.block).gram(Metric.L2).apply(change)).isEqualTo(product);
        }
    }

    @ParameterizedTest
    @CsvSource({"PLANE, false, 5e-4", "PLANE, true, 1e-2", "VOLUME, true, 1e-2"})
    void withTooLittleMemoryItRecomputesOrCompressesAndAgreesWithTheCpu(
            Scene scene, boolean compressed, double tolerance) {
        double[] change = Vectors.gaussian(scene.block.length, new SplittableRandom(3));
        Numerics single = Numerics.AUTOMATIC.withBatch(1);
        Plan plan = compressed
                ? squeezed(scene, scene.survey, single.withCompression(), MemoryUse::compressed)
                : squeezed(scene, scene.survey, single, memory -> memory.kept() < 1);
        try (WaveSolver cpu = solver(Backends.cpu(), scene.domain, scene.survey, scene.block, Numerics.AUTOMATIC);
                WaveSolver tight = new WaveSolver(plan)) {
            LinearisedModelling fields = tight.in(scene.block);
            fields.visit(true, (_, _) -> {});
            double before = tight.solves();
            double[] product = fields.gram(Metric.L2).apply(change);
            assertThat(Vectors.relativeError(
                            product, cpu.in(scene.block).gram(Metric.L2).apply(change)))
                    .isLessThan(tolerance);
            assertThat(tight.solves() - before)
                    .isBetween(compressed ? 1.99 : 2.3, plan.prices(3).gramProduct() + 1e-9);
            if (compressed) {
                assertThat(fields.gram(Metric.L2).quadraticForm(change))
                        .isCloseTo(Vectors.dot(change, product), withinPercentage(0.01));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"PLANE, 0.001, 997", "VOLUME, 0.002, 211"})
    void aPrimeNumberOfStepsGivesTheSameBitsHoweverItIsCheckpointed(Scene scene, double step, int steps) {
        Numerics numerics = Numerics.AUTOMATIC.withTimeStep(step).withStride(1);
        Function<Axis, Survey> oneShot =
                time -> new Survey(scene.survey.shots().subList(0, 1), scene.water.wavelet(), time);
        int late = steps
                - squeezed(scene, oneShot.apply(scene.time), numerics, _ -> true)
                        .steps();
        Survey survey = oneShot.apply(new Axis(scene.time.size(), scene.time.spacing(), step * late));
        List<double[]> results = new ArrayList<>();
        for (double replays : new double[] {0, 0.5, 1.2}) {
            Plan plan = squeezed(scene, survey, numerics, memory -> memory.replays() >= replays);
            assertThat(plan.steps()).isEqualTo(steps);
            try (WaveSolver solver = new WaveSolver(plan)) {
                LinearisedModelling fields = solver.in(scene.block);
                double[] gradient = fields.migrate(true, (_, traces) -> traces);
                assertThat(solver.solves()).isCloseTo(2 + plan.memory().replays(), within(1e-9));
                results.add(fields.gram(Metric.L2).apply(gradient));
            }
        }
        assertThat(Vectors.norm(results.getFirst())).isPositive();
        assertThat(results).allSatisfy(result -> assertThat(result).isEqualTo(results.getFirst()));
    }

    @Test
    void matchesTheMarmousi2Reference() {
        double[] velocity = Floats.widen(
                Raw.read(TestData.path("models/marmousi2_vp_851x176_20m.f32"), new int[] {851, 176})
                        .values(),
                1);
        double[] reference = Floats.widen(
                Npy.read(TestData.path("reference/marmousi2_shot.npy")).values(), 1);
        Survey survey = new Survey(
                List.of(new Shot(Spread.point(8500, 60), Spread.line(new Axis(426, 40), 40))),
                Wavelet.ricker(5, 0.3),
                new Axis(676, 0.008));
        Plan plan = new Plan(
                backend(),
                new Domain(new Axis(851, 20), new Axis(176, 20)),
                survey,
                VelocityRange.of(velocity),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.LOSS, survey));
        try (WaveSolver solver = new WaveSolver(plan)) {
            double[] traces = Floats.join(solver.in(velocity).model());
            double[] far = Vectors.of(traces.length, i -> Math.abs(40 * (i / 676) - 8500) >= 200 ? 1 : 0);
            assertThat(Vectors.relativeError(Vectors.multiply(far, traces), Vectors.multiply(far, reference)))
                    .isLessThan(0.007);
        }
    }
}
