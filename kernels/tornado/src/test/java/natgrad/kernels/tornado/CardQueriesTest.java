package natgrad.kernels.tornado;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@SuppressWarnings("restricted")
class CardQueriesTest {
    private static final Card ASSUMED = new Card("assumed", 80_000);

    /** Both drivers' functions, for two NVIDIA cards that OpenCL numbers the other way round, and AMD's card 7. */
    static final class Drivers {
        private long current = -1;
        private int retained;

        private static MemorySegment at(long address) {
            return MemorySegment.ofAddress(address).reinterpret(16);
        }

        int cuInit(int flags) {
            return flags;
        }

        int cuDeviceGet(long device, int ordinal) {
            at(device).set(JAVA_INT, 0, ordinal);
            return ordinal < 2 ? 0 : 101;
        }

        int cuDeviceGetUuid_v2(long uuid, int device) {
            at(uuid).fill((byte) (0xA0 + device));
            return 0;
        }

        int cuDevicePrimaryCtxRetain(long context, int device) {
            at(context).set(JAVA_LONG, 0, device + 1L);
            retained++;
            return 0;
        }

        int cuDevicePrimaryCtxRelease_v2(int device) {
            retained--;
            return 0;
        }

        int cuCtxSetCurrent(long context) {
            current = context - 1;
            return 0;
        }

        int cuMemGetInfo_v2(long free, long total) {
            at(free).set(JAVA_LONG, 0, 1000 * (current + 1));
            return current < 0 ? 201 : 0;
        }

        int clGetDeviceInfo(long device, int name, long size, long answer, long answerSize) {
            if (device == 7) {
                at(answer).set(JAVA_LONG, 0, 5);
            } else {
                at(answer).fill((byte) (0xA1 - device));
            }
            return name == (device == 7 ? CardQueries.CL_DEVICE_GLOBAL_FREE_MEMORY_AMD : CardQueries.CL_DEVICE_UUID_KHR)
                    ? 0
                    : -30;
        }
    }

    private final Drivers drivers = new Drivers();
    private final CardQueries queries = new CardQueries(this::find, this::find);

    private Optional<MemorySegment> find(String name) {
        return Arrays.stream(Drivers.class.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .map(this::callable);
    }

    private MemorySegment callable(Method method) {
        MemoryLayout[] types = Arrays.stream(method.getParameterTypes())
                .map(type -> type == int.class ? JAVA_INT : JAVA_LONG)
                .toArray(MemoryLayout[]::new);
        try {
            return Linker.nativeLinker()
                    .upcallStub(
                            MethodHandles.lookup().unreflect(method).bindTo(drivers),
                            FunctionDescriptor.of(JAVA_INT, types),
                            Arena.global());
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.getName(), e);
        }
    }

    @Test
    void cudaAnswersInTheContextThatTornadoMade() {
        drivers.current = 0;
        assertThat(queries.ofCuda(0, ASSUMED)).isEqualTo(new Card("a0".repeat(16), 1000));
        assertThat(drivers.current).isZero();
    }

    @Test
    void anNvidiaCardUnderOpenClIsFoundByItsUuidAndLeftWithNoContext() {
        assertThat(queries.ofOpenCl(0, ASSUMED)).isEqualTo(new Card("a1".repeat(16), 2000));
        assertThat(queries.ofOpenCl(1, ASSUMED)).isEqualTo(new Card("a0".repeat(16), 1000));
        assertThat(drivers.retained).isZero();
    }

    @Test
    void whatADriverDoesNotTellStaysAsAssumed() {
        assertThat(queries.ofOpenCl(7, ASSUMED)).isEqualTo(new Card("assumed", 5 * 1024));
        CardQueries none = new CardQueries(_ -> Optional.empty(), _ -> Optional.empty());
        assertThat(none.ofOpenCl(0, ASSUMED)).isEqualTo(ASSUMED);
        assertThat(none.ofCuda(0, ASSUMED)).isEqualTo(ASSUMED);
    }
}
