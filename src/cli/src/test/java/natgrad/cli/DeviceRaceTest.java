package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.kernels.Backend;
import natgrad.kernels.DeviceException;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.Backends;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The CPU races a copy of itself that is held up for far longer than any machine takes to step the tiny job. */
class DeviceRaceTest {
    private static final double LONG_RUN = 1e9;

    private final Backend quick = Backends.cpu();
    private Job job;

    @BeforeEach
    void readTheJob(@TempDir Path folder) {
        job = JobFile.read(new Workspace(folder).path("job.toml"), List.of());
    }

    /** The CPU, which does something else before each of these calls on itself, its propagators or their lanes. */
    private static <T> T hindered(Class<T> type, Object target, Map<String, Callable<?>> before) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    var _ = before.getOrDefault(method.getName(), () -> 0).call();
                    Object result = method.invoke(target, arguments);
                    return List.of("open", "lane").contains(method.getName())
                            ? hindered(method.getReturnType(), result, before)
                            : result;
                }));
    }

    private DeviceRace.Winner race(double solves, Backend cpu, Backend gpu) {
        return new DeviceRace(job, solves, job.options(), Ranks.ALONE).run(cpu, gpu);
    }

    @Test
    void theFasterDeviceWinsAndBothTimesAreGiven() {
        Backend slow = hindered(Backend.class, quick, Map.of("advance", () -> {
            Thread.sleep(400);
            return 0;
        }));
        for (DeviceRace.Winner winner : List.of(race(LONG_RUN, quick, slow), race(LONG_RUN, slow, quick))) {
            assertThat(winner.backend()).isSameAs(quick);
            assertThat(winner.reason()).matches(".* s on the GPU and .* s on the CPU.");
        }
    }

    @Test
    void aGpuIsNotOpenedForATinyJobAndItsFailureIsGivenForALongOne() {
        AtomicInteger opened = new AtomicInteger();
        Backend broken = hindered(Backend.class, quick, Map.of("open", () -> {
            opened.incrementAndGet();
            throw new DeviceException("It has run out of memory.");
        }));
        assertThat(race(1e-6, quick, broken).reason()).contains("less time than the GPU takes to start");
        assertThat(opened).hasValue(0);
        DeviceRace.Winner winner = race(LONG_RUN, quick, broken);
        assertThat(winner.backend()).isSameAs(quick);
        assertThat(winner.reason()).isEqualTo("The GPU is not used. It has run out of memory.");
    }
}
