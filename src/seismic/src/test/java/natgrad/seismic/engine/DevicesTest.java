package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.kernels.DeviceGroup;
import natgrad.kernels.Propagator;
import natgrad.kernels.Scheme;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.DeviceShare;
import natgrad.seismic.cluster.Machine;
import natgrad.seismic.cluster.ThreadRanks;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Choosing, sharing, grouping and checking devices. The CPU stands in for each GPU. */
class DevicesTest {
    private static final Scene SCENE = Scene.PLANE;

    private static Backend gpu(String id) {
        return gpu(id, Backends.cpu()::open);
    }

    private static Backend gpu(String id, BiFunction<Scheme, Capacity, Propagator> open) {
        Backend cpu = Backends.cpu();
        return (Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(),
                new Class<?>[] {Backend.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "id", "card" -> id;
                    case "asFor" -> proxy;
                    case "equals" -> id.equals(((Backend) arguments[0]).id());
                    case "isGpu" -> true;
                    case "lanes" -> 1;
                    case "open" -> open.apply((Scheme) arguments[0], (Capacity) arguments[1]);
                    default -> method.invoke(cpu, arguments);
                });
    }

    private static List<Backend> gpus(int count) {
        return IntStream.range(0, count).mapToObj(index -> gpu("gpu" + index)).toList();
    }

    private static Plan plan(Backend backend, Survey survey, long memory) {
        return new Plan(
                backend,
                SCENE.domain,
                survey,
                VelocityRange.of(SCENE.block),
                Numerics.AUTOMATIC.withMemory(memory),
                Workload.of(Problem.Need.JACOBIAN, survey));
    }

    @ParameterizedTest
    @CsvSource({"3, 1", "2, 0.7", "2, 0.24"})
    void aGroupGivesTheBitsOfOneDeviceWhateverItKeeps(int devices, double room) {
        Survey survey = new Survey(
                IntStream.range(0, 7)
                        .mapToObj(shot -> new Shot(Spread.point(SCENE.at(shot / 7.0, 0, 0.1)), SCENE.receivers))
                        .toList(),
                SCENE.water.wavelet(),
                SCENE.time);
        Backend roomy = new DeviceGroup(gpus(devices), 1);
        long wanted = plan(roomy, survey, 0).memory().device();
        Plan plan = plan(new DeviceGroup(gpus(devices), (int) (roomy.memory() / (room * wanted))), survey, 0);
        assertThat(plan.shotsAtOnce()).isEqualTo(devices);
        assertThat(plan.memory().kept() == 1).isEqualTo(room == 1);
        assertThat(plan.memory().replays() > 0).isEqualTo(room < 0.5);
        double[] change = Vectors.gaussian(SCENE.block.length, new SplittableRandom(1));
        try (WaveSolver group = new WaveSolver(plan);
                WaveSolver one = new WaveSolver(plan(Backends.cpu(), survey, 0))) {
            double[] expected = one.in(SCENE.block).gram(Metric.L2).apply(change);
            LinearOperator gram = group.in(SCENE.block).gram(Metric.L2);
            assertThat(List.of(gram.apply(change), gram.apply(change)))
                    .allSatisfy(product -> assertThat(product).isEqualTo(expected));
        }
    }

    @Test
    void moreDevicesThanCoresAllRunAtOnceAndAFailureComesBack() {
        int count = WorkerPool.COUNT + 2;
        Plan plan = plan(Backends.cpu(), SCENE.survey, 0);
        Capacity capacity = new Capacity(count, 1, plan.capacity.points(), Capacity.Stores.NONE);
        CountDownLatch started = new CountDownLatch(count);
        try (Propagator group = new DeviceGroup(gpus(count), 1).open(plan.discrete.scheme, capacity)) {
            assertThatThrownBy(() -> group.inLanes(count, lane -> {
                        started.countDown();
                        try {
                            if (started.await(1, TimeUnit.MINUTES) && lane == 0) {
                                throw new InputException("All have started.");
                            }
                        } catch (InterruptedException e) {
                            throw new IllegalStateException(e);
                        }
                    }))
                    .isInstanceOf(InputException.class);
        }
    }

    /** Each rank sees a run of the cards, which may be all of them, and may overlap another rank's. */
    @Property(tries = 60, seed = "3")
    void ranksTakeNoMoreThanACardsMemory(
            @ForAll @IntRange(min = 1, max = 8) int count,
            @ForAll @IntRange(min = 1, max = 12) int size,
            @ForAll @IntRange(min = 0, max = 7) int hidden) {
        List<Backend> devices = gpus(count);
        int seen = Math.max(1, count - hidden);
        List<Backend> shares = ThreadRanks.run(size, ranks -> {
            int first = ranks.rank() % (count - seen + 1);
            return DeviceShare.of(devices.subList(first, first + seen), ranks, new Machine(0, size, 1));
        });
        Map<String, Long> taken = new HashMap<>();
        for (Backend share : shares) {
            for (String id : share.id().split(",", -1)) {
                taken.merge(id, share.memory(), Long::sum);
            }
        }
        long memory = devices.getFirst().memory();
        assertThat(taken.values()).allMatch(bytes -> bytes <= memory);
        if (seen == count) {
            assertThat(taken.values()).hasSize(count).allMatch(bytes -> bytes >= memory - size);
        }
    }

    @Test
    void ranksThatEachSeeTheirOwnCardOrMachineHaveAllOfIt() {
        List<Backend> devices = gpus(4);
        List<Backend> ownCards = ThreadRanks.run(
                4, ranks -> DeviceShare.of(List.of(devices.get(ranks.rank())), ranks, new Machine(0, 4, 1)));
        assertThat(ownCards).isEqualTo(devices);
        List<Backend> ownMachines = ThreadRanks.run(
                4, ranks -> DeviceShare.of(devices.subList(0, 1), ranks, new Machine(ranks.rank(), 1, 1)));
        assertThat(ownMachines).containsOnly(devices.getFirst());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "cpu,cpu | twice",
                "cpu, | no device ''",
                "cpu,gpu | no device 'gpu'",
                "auto,cpu | no device 'auto'"
            })
    void aBadListIsRefused(String names, String reason) {
        assertThatThrownBy(() -> Backends.select(names))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void theCheckHasCheckpointsAndTheJobsCompression(boolean volume) {
        List<Capacity.Stores> seen = new ArrayList<>();
        Backend watched = gpu("watched", (scheme, capacity) -> {
            assertThat(capacity.stores().bytes())
                    .isLessThan((long) scheme.windows()
                            * scheme.cells()
                            * capacity.stores().cellBytes());
            seen.add(capacity.stores());
            return Backends.cpu().open(scheme, capacity);
        });
        Scene scene = volume ? Scene.VOLUME : SCENE;
        Plan plan = new Plan(
                watched,
                scene.domain,
                scene.survey,
                VelocityRange.of(scene.block),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.JACOBIAN, scene.survey));
        DeviceCheck.before(plan);
        DeviceCheck.before(plan.checkpointed(true));
        assertThat(seen).map(Capacity.Stores::compressed).containsExactly(false, true);
    }

    @Test
    void aDeviceThatIsWrongOnlyInVolumesIsRefusedForThemEachTime() {
        AtomicInteger opened = new AtomicInteger();
        Backend faulty = gpu("faulty", (scheme, capacity) -> {
            opened.incrementAndGet();
            if (scheme.isVolume()) {
                scheme.along().stencil()[scheme.radius()] = 0;
            }
            return Backends.cpu().open(scheme, capacity);
        });
        Backend group = new DeviceGroup(List.of(gpu("sound"), faulty), 1);
        for (int use = 0; use < 2; use++) {
            BackendContract.solver(group, SCENE.domain, SCENE.survey, SCENE.block, Numerics.AUTOMATIC)
                    .close();
            assertThat(opened.getAndSet(0)).isEqualTo(use == 0 ? 2 : 1);
            Scene volume = Scene.VOLUME;
            assertThatThrownBy(() -> BackendContract.solver(
                            group, volume.domain, volume.survey, volume.block, Numerics.AUTOMATIC))
                    .hasMessageContaining("faulty differs from the CPU");
            opened.set(0);
        }
    }
}
