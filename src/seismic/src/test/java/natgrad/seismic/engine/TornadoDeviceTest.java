package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Sobolev;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.kernels.DeviceException;
import natgrad.kernels.DeviceGroup;
import natgrad.kernels.Lane;
import natgrad.kernels.Propagator;
import natgrad.kernels.Scheme;
import natgrad.kernels.Segment;
import natgrad.kernels.Traffic;
import natgrad.seismic.Floats;
import natgrad.seismic.Gate;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a device must show beyond the contract: its traffic, its limits, its faults and its variants. */
class TornadoDeviceTest {
    private static final String TUNING = "natgrad.tornado.";
    private static final Scene SCENE = Scene.PLANE;
    private static final double[] CHANGE = Vectors.gaussian(SCENE.block.length, new SplittableRandom(4));

    private final Backend device = TornadoContractTest.device();

    @AfterEach
    void forgetTuning() {
        System.getProperties().keySet().removeIf(key -> key.toString().startsWith(TUNING));
    }

    private static Plan plan(Backend backend, Survey survey, Numerics numerics) {
        return new Plan(
                backend,
                SCENE.domain,
                survey,
                VelocityRange.of(SCENE.block),
                numerics,
                Workload.of(Problem.Need.JACOBIAN, survey));
    }

    private static double[] product(Plan plan) {
        try (WaveSolver solver = new WaveSolver(plan)) {
            return solver.in(SCENE.block).gram(new Sobolev(1)).apply(CHANGE);
        }
    }

    @Test
    void aGramProductWithMutesMovesTwoModelsAndTheHundredthTakesNoMore() throws ReflectiveOperationException {
        System.setProperty(TUNING + "fused", "false");
        System.setProperty(TUNING + "steps", "2");
        System.setProperty(TUNING + "replay", "false");
        List<Shot> muted = SCENE.survey.shots().stream()
                .map(shot -> new Shot(
                        shot.sources(),
                        shot.amplitudes(),
                        shot.receivers(),
                        Collections.nCopies(shot.receivers().size(), new Gate(0.5, 0.02, 1, 0.01))))
                .toList();
        Survey survey = new Survey(muted, SCENE.water.wavelet(), new Axis(8, 0.007));
        Plan plan = plan(device, survey, Numerics.AUTOMATIC);
        DeviceCheck.before(plan);
        long free = unallocated();
        try (WaveSolver solver = new WaveSolver(plan)) {
            LinearOperator gram = solver.in(SCENE.block).gram(new Sobolev(1));
            double[] first = gram.apply(CHANGE);
            Traffic one = solver.propagator.profile(() -> gram.apply(CHANGE));
            System.out.printf("A Gram product of %d steps on %d cells: %s%n", plan.steps(), plan.cells(), one);

            // TornadoVM sends each launch its grid's three sizes. The rest is orders, the filter's gains and headers.
            long model = (long) Float.BYTES * plan.cells();
            assertThat(one.launches()).isBetween(2L * plan.steps(), 2L * plan.steps() + 24);
            assertThat(one.sent() - 3 * Long.BYTES * one.launches()).isBetween(model, model + 2000);
            assertThat(one.fetched()).isBetween(model, model + 300);

            long taken = free - unallocated();
            assertThat(taken).isCloseTo(plan.memory().device(), withinPercentage(3));

            for (int product = 2; product < 100; product++) {
                assertThat(gram.apply(CHANGE)).isEqualTo(first);
            }
            assertThat(solver.propagator.profile(() -> gram.apply(CHANGE))).isEqualTo(one);
            assertThat(free - unallocated()).isEqualTo(taken);
        }
        // TornadoVM never frees the 312 bytes of each graph's KernelContext.
        assertThat(free - unallocated()).isBetween(0L, 20 * 312L);
    }

    @Test
    void aSmallPlaneTakesManyStepsInALaunch() {
        System.setProperty(TUNING + "replay", "false");
        Plan plan = plan(device, SCENE.survey, Numerics.AUTOMATIC);
        try (WaveSolver solver = new WaveSolver(plan)) {
            LinearOperator gram = solver.in(SCENE.block).gram(new Sobolev(1));
            var _ = gram.apply(CHANGE);
            assertThat(solver.propagator.profile(() -> gram.apply(CHANGE)).launches())
                    .isLessThan(plan.steps() / 4);
        }
    }

    @Test
    void aCardThatFillsUpIsAClearErrorAndKeepsNothing() throws ReflectiveOperationException {
        Plan plan = plan(device, SCENE.survey, Numerics.AUTOMATIC);
        double[] expected = product(plan);
        long free = unallocated();
        long left = plan.memory().device() / 2;
        available().setLong(allocator(), left);
        try {
            assertThatThrownBy(() -> new WaveSolver(plan))
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining("--memory");
            assertThat(unallocated()).isGreaterThan(left - 10_000);
        } finally {
            available().setLong(allocator(), free);
        }
        assertThat(product(plan)).isEqualTo(expected);
    }

    /** By the books of TornadoVM's allocator. Its profiler counts a buffer again each time that it is used. */
    private long unallocated() throws ReflectiveOperationException {
        return available().getLong(allocator());
    }

    private Field available() throws ReflectiveOperationException {
        Field available = allocator().getClass().getSuperclass().getDeclaredField("currentMemoryAvailable");
        available.setAccessible(true);
        return available;
    }

    private Object allocator() throws ReflectiveOperationException {
        Object found = device;
        for (String getter : List.of("device", "getDeviceContext", "getBufferProvider")) {
            var method = found.getClass().getMethod(getter);
            method.setAccessible(true);
            found = method.invoke(found);
        }
        return found;
    }

    @Test
    void aJobTooLargeIsBatchedOrRefusedWithTheFigure() {
        Plan roomy = plan(device, SCENE.survey, Numerics.AUTOMATIC);
        assertThat(roomy.shotsAtOnce()).isEqualTo(3);
        Backend crowded = new DeviceGroup(
                List.of(device), (int) (device.memory() / (roomy.memory().device() / 3)));
        Plan tight = plan(crowded, SCENE.survey, Numerics.AUTOMATIC);
        assertThat(tight.memory().device()).isLessThanOrEqualTo(crowded.memory());
        assertThat(tight.shotsAtOnce()).isLessThan(3);

        Backend full = new DeviceGroup(List.of(device), (int) (device.memory() / 100_000));
        assertThatThrownBy(() -> plan(full, SCENE.survey, Numerics.AUTOMATIC))
                .isInstanceOf(InputException.class)
                .hasMessageMatching("One shot needs [0-9.]+ GB, and tornado:.* has 0.000100 GB.*");
        System.setProperty(TUNING + "array", "20000");
        assertThatThrownBy(() -> plan(device, SCENE.survey, Numerics.AUTOMATIC))
                .isInstanceOf(InputException.class)
                .hasMessageMatching("One shot needs [0-9.]+ GB, in larger arrays than tornado:.*");
    }

    @ParameterizedTest
    @CsvSource({"false, 260000", "true, 200000"})
    void checkpointsAndWindowsMayLieInSeveralArrays(boolean compressed, long arrayBytes) {
        Survey survey = new Survey(SCENE.survey.shots().subList(0, 2), SCENE.water.wavelet(), SCENE.time);
        Plan plan = plan(device, survey, Numerics.AUTOMATIC.withStride(5));
        Scheme scheme = plan.discrete.scheme;
        long checkpoint = device.checkpointBytes(scheme);
        Capacity.Stores stores =
                new Capacity.Stores(1, 2 * checkpoint + 8L * scheme.cells() * (compressed ? 2 : 4), compressed);
        Capacity capacity = new Capacity(1, 2, plan.capacity.points(), stores);
        float[] whole = image(plan, capacity);
        System.setProperty(TUNING + "array", String.valueOf(arrayBytes));
        assertThat(2 * stores.bytes()).isGreaterThan(2 * arrayBytes);
        assertThat(Floats.maxAbs(whole)).isPositive();
        assertThat(image(plan, capacity)).isEqualTo(whole);
    }

    /** The adjoint waits in one checkpoint while the background of eight windows is replayed from another. */
    private float[] image(Plan plan, Capacity capacity) {
        int windows = plan.discrete.scheme.windows();
        int middle = windows / 3;
        try (Propagator propagator = device.open(plan.discrete.scheme, capacity)) {
            propagator.setMedium(plan.discrete.medium(SCENE.block));
            Lane lane = propagator.lane(0);
            lane.load(plan.survey().shots().stream()
                    .map(shot -> plan.discrete.place(shot, null))
                    .toList());
            lane.begin(Lane.Kind.FORWARD);
            lane.advance(Lane.Kind.FORWARD, new Segment(0, middle, 0), 0);
            lane.save(0, 1);
            lane.advance(Lane.Kind.FORWARD, new Segment(middle, windows, 0), 0);
            lane.record();
            lane.restore(0, 1);
            Segment stored = new Segment(middle, middle + 8, 2);
            lane.advance(Lane.Kind.REPLAY, stored, 0);
            lane.begin(Lane.Kind.ADJOINT);
            lane.advance(Lane.Kind.ADJOINT, stored, 0);
            return lane.image();
        }
    }

    /** A CPU device takes none of these by itself. The second is what a GPU takes for a volume. */
    @ParameterizedTest
    @CsvSource({"true, 1, 32, 2", "true, 8, 16, 2", "false, 1, 16, 2", "false, 4, 64, 4"})
    void everyVariantPassesTheCheckThatGuardsAGpu(boolean volume, int run, int deep, int steps) {
        Map.of("run", run, "deep", deep, "fused", false, "steps", steps)
                .forEach((name, value) -> System.setProperty(TUNING + name, value.toString()));
        Plan plan = plan(device, SCENE.survey, Numerics.AUTOMATIC);
        if (run == 1) {
            System.setProperty(TUNING + "array", "500000");
        }
        Backend tuned = device.asFor(plan.discrete.scheme, plan.capacity);
        forgetTuning();
        assertThat(tuned.toString()).contains("run=" + run + ", deep=" + deep, "severalBanks=" + (run == 1));
        assertThatCode(() -> new DeviceCheck(volume, 8, run == 1, run == 8, deep == 16).requireAgreement(tuned))
                .doesNotThrowAnyException();
    }

    @Test
    void twoDevicesOnTwoThreadsGiveWhatOneDoes() {
        List<Backend> alike = Backends.all().stream()
                .filter(other -> other.description().equals(device.description()))
                .limit(2)
                .toList();
        assumeTrue(alike.size() == 2, "There is only one such device");
        Numerics single = Numerics.AUTOMATIC.withBatch(1);
        Plan plan = plan(Backends.select(alike.get(1).id() + "," + alike.get(0).id()), SCENE.survey, single);
        assertThat(plan.shotsAtOnce()).isEqualTo(2);
        double[] expected = product(plan(device, SCENE.survey, single));
        try (WaveSolver solver = new WaveSolver(plan)) {
            LinearOperator gram = solver.in(SCENE.block).gram(new Sobolev(1));
            for (int repeat = 0; repeat < 5; repeat++) {
                assertThat(gram.apply(CHANGE)).isEqualTo(expected);
            }
        }
    }
}
