package natgrad.kernels.tornado;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.IntStream;

/** Asks the drivers themselves for a {@link Card}. Whatever a driver does not answer stays as it was assumed. */
@SuppressWarnings("restricted")
record CardQueries(SymbolLookup cuda, SymbolLookup openCl) {
    static final int CL_DEVICE_UUID_KHR = 0x106A;
    static final int CL_DEVICE_GLOBAL_FREE_MEMORY_AMD = 0x4039;

    private static final int UUID_BYTES = 16;

    static CardQueries ofInstalledDrivers() {
        return new CardQueries(library("libcuda.so.1"), library("libOpenCL.so.1"));
    }

    private static SymbolLookup library(String name) {
        try {
            return SymbolLookup.libraryLookup(name, Arena.global());
        } catch (IllegalArgumentException notInstalled) {
            return _ -> Optional.empty();
        }
    }

    /** Whether CUDA has a device, or OpenCL a platform. Without one, TornadoVM prints errors among the results. */
    boolean answers(Driver driver) {
        return driver == Driver.CUDA
                ? cudaDevice(0).isPresent()
                : succeeds(openCl, "clGetPlatformIDs", 0, MemorySegment.NULL, answer());
    }

    /** The card that CUDA gives this number. */
    Card ofCuda(int ordinal, Card assumed) {
        return new Card(
                cudaUuid(ordinal).orElse(assumed.identity()), cudaFree(ordinal).orElse(assumed.freeBytes()));
    }

    /** The card behind a {@code cl_device_id}. NVIDIA's OpenCL does not tell the free memory, but its CUDA does. */
    Card ofOpenCl(long device, Card assumed) {
        Optional<String> uuid = openClInfo(device, CL_DEVICE_UUID_KHR).map(CardQueries::hex);
        Optional<Long> free = openClInfo(device, CL_DEVICE_GLOBAL_FREE_MEMORY_AMD)
                .map(kibibytes -> 1024 * kibibytes.get(JAVA_LONG, 0))
                .or(() -> uuid.flatMap(this::cudaOrdinal).flatMap(this::cudaFree));
        return new Card(uuid.orElse(assumed.identity()), free.orElse(assumed.freeBytes()));
    }

    private Optional<MemorySegment> openClInfo(long device, int name) {
        MemorySegment answer = answer();
        return Optional.of(answer)
                .filter(_ -> succeeds(
                        openCl, "clGetDeviceInfo", device, name, answer.byteSize(), answer, MemorySegment.NULL));
    }

    private Optional<Integer> cudaOrdinal(String uuid) {
        return IntStream.iterate(0, ordinal -> cudaUuid(ordinal).isPresent(), ordinal -> ordinal + 1)
                .filter(ordinal -> cudaUuid(ordinal).equals(Optional.of(uuid)))
                .boxed()
                .findFirst();
    }

    private Optional<Integer> cudaDevice(int ordinal) {
        MemorySegment device = answer();
        return succeeds(cuda, "cuInit", 0) && succeeds(cuda, "cuDeviceGet", device, ordinal)
                ? Optional.of(device.get(JAVA_INT, 0))
                : Optional.empty();
    }

    private Optional<String> cudaUuid(int ordinal) {
        MemorySegment uuid = answer();
        return cudaDevice(ordinal)
                .filter(device -> succeeds(cuda, "cuDeviceGetUuid_v2", uuid, device))
                .map(_ -> hex(uuid));
    }

    /** CUDA answers only for a thread's current context. Where TornadoVM has made none, we borrow one. */
    private Optional<Long> cudaFree(int ordinal) {
        MemorySegment free = answer();
        MemorySegment context = answer();
        return cudaDevice(ordinal)
                .filter(device -> {
                    if (succeeds(cuda, "cuMemGetInfo_v2", free, answer())) {
                        return true;
                    }
                    if (!succeeds(cuda, "cuDevicePrimaryCtxRetain", context, device)) {
                        return false;
                    }
                    boolean told = succeeds(cuda, "cuCtxSetCurrent", context.get(ADDRESS, 0))
                            && succeeds(cuda, "cuMemGetInfo_v2", free, answer());
                    return succeeds(cuda, "cuCtxSetCurrent", MemorySegment.NULL)
                            && succeeds(cuda, "cuDevicePrimaryCtxRelease_v2", device)
                            && told;
                })
                .map(_ -> free.get(JAVA_LONG, 0));
    }

    /** Room for the longest answer. */
    private static MemorySegment answer() {
        return Arena.ofAuto().allocate(UUID_BYTES, Long.BYTES);
    }

    private static String hex(MemorySegment bytes) {
        return HexFormat.of().formatHex(bytes.toArray(JAVA_BYTE));
    }

    /** Both drivers' functions return 0 on success. */
    private static boolean succeeds(SymbolLookup library, String function, Object... arguments) {
        Optional<MemorySegment> address = library.find(function);
        MemoryLayout[] types = Arrays.stream(arguments)
                .map(argument ->
                        argument instanceof Integer ? JAVA_INT : argument instanceof Long ? JAVA_LONG : ADDRESS)
                .toArray(MemoryLayout[]::new);
        try {
            return address.isPresent()
                    && Integer.valueOf(0)
                            .equals(Linker.nativeLinker()
                                    .downcallHandle(address.get(), FunctionDescriptor.of(JAVA_INT, types))
                                    .invokeWithArguments(arguments));
        } catch (Throwable e) {
            throw new LinkageError("Cannot call " + function, e);
        }
    }
}
