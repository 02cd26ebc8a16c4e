package natgrad.seismic.wave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.metric.StateSpace;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.TestData;
import natgrad.seismic.Wavelet;
import natgrad.seismic.invert.TraceMetrics;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.Raw;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every backend must get right. The grids are tiny, since OpenCL on a CPU is slow. */
abstract class BackendContract {
    static final Analytic WATER = new Analytic(1500, 8, 0.16);
    static final Axis X = new Axis(43, 15);
    static final Axis Z = new Axis(29, 12);
    static final Axis TIME = new Axis(97, 0.007);
    static final Domain PLAIN = new Domain(X, Z);
    static final Spread LINE = Spread.line(new Axis(7, 97.3, 11), 55.5);

    /** Three shots, which differ in where and how many their receivers are. */
    static final Survey SURVEY = new Survey(
            List.of(
                    new Shot(Spread.point(301, 41), LINE),
                    new Shot(Spread.point(0, 336), Spread.line(new Axis(4, 210), 12)),
                    new Shot(Spread.point(540, 24), LINE)),
            WATER.wavelet(),
            TIME);

    /** A block of 4500 m/s in water. */
    static final double[] BLOCK =
            Vectors.of(PLAIN.nodes(), node -> Math.abs(node / Z.size() - 21) < 8 && node % Z.size() > 14 ? 4500 : 1500);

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

    double[] inWater(Domain domain, double x, double z, Spread receivers, Axis time) {
        double[] water = Vectors.filled(domain.nodes(), WATER.velocity());
        try (WaveSolver solver = solver(
                domain,
                new Survey(List.of(new Shot(Spread.point(x, z), receivers)), WATER.wavelet(), time),
                water,
                Numerics.AUTOMATIC)) {
            return Floats.join(solver.in(water).model());
        }
    }

    private static Domain marine() {
        RandomGenerator random = new SplittableRandom(1);
        return new Domain(
                List.of(X, Z),
                true,
                Vectors.of(PLAIN.nodes(), node -> BLOCK[node] > 2000 ? 2400 : random.nextDouble(1000, 1300)));
    }

    @Test
    void matchesTheAnalyticSolutionBetweenNodes() {
        assertThat(Vectors.relativeError(
                        inWater(PLAIN, 251.3, 200.7, LINE, TIME), WATER.gather(251.3, 200.7, LINE, TIME)))
                .isLessThan(3e-3);
    }

    @Test
    void matchesTheImageSourcesOfAFreeSurfaceAndADensityStep() {
        // With one velocity, the step at 210 m reflects 1/3 at every angle, and the surface reflects −1.
        Domain domain = new Domain(
                List.of(X, Z), true, Vectors.of(PLAIN.nodes(), node -> PLAIN.depthOf(node) < 210 ? 1000 : 2000));
        double[] expected = new double[LINE.size() * TIME.size()];
        for (int bounces = -3; bounces <= 3; bounces++) {
            double strength = Math.pow(-1.0 / 3, Math.abs(bounces));
            expected = Vectors.add(expected, strength, WATER.gather(350, 420 * bounces + 5, LINE, TIME));
            expected = Vectors.add(expected, -strength, WATER.gather(350, 420 * bounces - 5, LINE, TIME));
        }
        assertThat(Vectors.relativeError(inWater(domain, 350, 5, LINE, TIME), expected))
                .isLessThan(0.02);
    }

    @Test
    void isReciprocal() {
        Spread here = Spread.point(3, 7.7);
        Spread there = Spread.point(333.3, 250);
        Survey survey = new Survey(List.of(new Shot(here, there), new Shot(there, here)), WATER.wavelet(), TIME);
        try (WaveSolver solver = solver(PLAIN, survey, BLOCK, Numerics.AUTOMATIC)) {
            List<float[]> traces = solver.in(BLOCK).model();
            assertThat(Vectors.relativeError(Floats.widen(traces.get(0), 1), Floats.widen(traces.get(1), 1)))
                    .isLessThan(1e-4);
        }
    }

    @ParameterizedTest
    @CsvSource({"2, false", "4, true", "6, false", "8, true"})
    void matchesTheOracleAndHasExactDerivatives(int order, boolean marine) {
        try (WaveSolver solver =
                solver(marine ? marine() : PLAIN, SURVEY, BLOCK, Numerics.AUTOMATIC.withOrder(order))) {
            List<Shot> shots = SURVEY.shots().subList(0, 1);
            Discretisation discrete = solver.plan.discrete;
            float[] medium = discrete.space.grid.extend(discrete.squaredCourant(BLOCK), discrete.mobility);
            double[] expected = Vectors.scale(
                    discrete.gain, new Oracle(discrete.scheme).gather(discrete.place(shots.getFirst(), null), medium));
            assertThat(Vectors.relativeError(Floats.join(solver.in(BLOCK, shots).model()), expected))
                    .isLessThan(1e-4);
            assertThat(DerivativeReport.of(solver, BLOCK, shots, new SplittableRandom(order)))
                    .hasSize(4)
                    .allSatisfy(line -> assertThat(line.passed())
                            .as("%s %s", line.name(), Arrays.toString(line.figures()))
                            .isTrue());
        }
    }

    @Test
    void gramProductsAreJTransposeMJAndRepeatToTheBit() {
        double[] change = Vectors.gaussian(BLOCK.length, new SplittableRandom(2));
        try (WaveSolver solver = solver(PLAIN, SURVEY, BLOCK, Numerics.AUTOMATIC.withBatch(2))) {
            Wavefields fields = solver.in(BLOCK);
            List<float[]> traces = fields.model();
            List<float[]> born = fields.born(change);
            for (String name : List.of("l2", "h1.5", "h-1", "w2")) {
                Metric metric = TraceMetrics.named(name, SURVEY.wavelet());
                double[] expected = fields.migrate(true, (shot, _) -> {
                    StateSpace space =
                            new StateSpace(SURVEY.shots().get(shot).receivers().size(), List.of(TIME));
                    return Floats.narrow(
                            metric.at(space, Floats.widen(traces.get(shot), 1))
                                    .operator()
                                    .apply(Floats.widen(born.get(shot), 1)),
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
            assertThat(solver.in(BLOCK).gram(Metric.L2).apply(change))
                    .isEqualTo(fields.gram(Metric.L2).apply(change));
        }
    }

    @Test
    void withTooLittleMemoryItRecomputesAndAgreesWithTheCpu() {
        double[] change = Vectors.gaussian(BLOCK.length, new SplittableRandom(3));
        Numerics single = Numerics.AUTOMATIC.withBatch(1);
        Plan roomy = new Plan(
                backend(), PLAIN, SURVEY, VelocityRange.of(BLOCK), single, Workload.of(Problem.Need.JACOBIAN, SURVEY));
        try (WaveSolver cpu = solver(Backends.cpu(), PLAIN, SURVEY, BLOCK, Numerics.AUTOMATIC);
                WaveSolver tight = solver(PLAIN, SURVEY, BLOCK, single.withMemory(roomy.bytes() * 8 / 10))) {
            Wavefields fields = tight.in(BLOCK);
            fields.visit(true, (_, _) -> {});
            double before = tight.solves();
            assertThat(Vectors.relativeError(
                            fields.gram(Metric.L2).apply(change),
                            cpu.in(BLOCK).gram(Metric.L2).apply(change)))
                    .isLessThan(5e-4);
            assertThat(tight.solves() - before)
                    .isGreaterThan(2.3)
                    .isLessThanOrEqualTo(2 + tight.plan().recomputedShare(3) + 1e-9);
        }
    }

    @Test
    void aPrimeNumberOfStepsGivesTheSameBitsInOneThreeOrSevenSegments() {
        Numerics numerics = Numerics.AUTOMATIC.withTimeStep(0.001).withStride(1);
        BiFunction<Axis, Long, Plan> planner = (time, memory) -> new Plan(
                backend(),
                PLAIN,
                new Survey(SURVEY.shots().subList(0, 1), WATER.wavelet(), time),
                VelocityRange.of(BLOCK),
                numerics.withMemory(memory),
                new Workload(Problem.Need.JACOBIAN, 1));
        Axis time = new Axis(
                TIME.size(),
                TIME.spacing(),
                0.001 * (997 - planner.apply(TIME, 0L).steps()));
        Plan plan = planner.apply(time, 0L);
        assertThat(plan.steps()).isEqualTo(997);
        List<double[]> results = new ArrayList<>();
        for (int segments : new int[] {1, 3, 7}) {
            while (plan.segments() < segments) {
                plan = planner.apply(time, plan.bytes() - 1);
            }
            try (WaveSolver solver = new WaveSolver(plan)) {
                Wavefields fields = solver.in(BLOCK);
                double[] gradient = fields.migrate(true, (_, traces) -> traces);
                assertThat(solver.solves()).isCloseTo(3 - 1.0 / segments, within(0.01));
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
                    .isLessThan(0.03);
            // The reference's last sample is zero, which alone accounts for 2.6%.
            double[] recorded = Vectors.of(traces.length, i -> i % 676 == 675 ? 0 : far[i]);
            assertThat(Vectors.relativeError(Vectors.multiply(recorded, traces), Vectors.multiply(recorded, reference)))
                    .isLessThan(0.007);
        }
    }
}
