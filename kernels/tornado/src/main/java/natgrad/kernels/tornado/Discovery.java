package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import natgrad.kernels.Backend;
import uk.ac.manchester.tornado.api.TornadoTargetDevice;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.exceptions.TornadoBailoutRuntimeException;
import uk.ac.manchester.tornado.api.exceptions.TornadoRuntimeException;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/**
 * The devices that a driver offers.
 *
 * @param advice why there is no GPU among them and what to do, or how to make one faster
 */
record Discovery(List<TornadoBackend> devices, Optional<String> advice) {
    /** Only OpenCL's description of a device tells whether its memory is the host's. */
    private static final Pattern INTEGRATED = Pattern.compile("Unified memory *: true");

    private static final String PREFER_CUDA =
            "TornadoVM's CUDA build launches kernels faster on an NVIDIA card: sdk install tornadovm 5.2.0-jdk25-cuda";

    /** Starts TornadoVM's runtime. */
    static Discovery of(Driver driver) {
        TornadoSettings.apply();
        Optional<String> failure = driver.load();
        if (failure.isPresent()) {
            return new Discovery(List.of(), failure);
        }
        CardQueries queries = CardQueries.ofInstalledDrivers();
        if (!queries.answers(driver)) {
            return new Discovery(List.of(), Optional.of(driver.noGpu));
        }
        try {
            List<TornadoBackend> devices = devices(driver, queries);
            return new Discovery(
                    devices,
                    advice(
                            driver,
                            devices.stream()
                                    .filter(Backend::isGpu)
                                    .map(gpu -> gpu.device().getPlatformName())
                                    .toList()));
        } catch (TornadoRuntimeException | TornadoBailoutRuntimeException | LinkageError e) {
            Throwable cause = e;
            while (cause.getCause() != null) {
                cause = cause.getCause();
            }
            return new Discovery(
                    List.of(),
                    Optional.of("TornadoVM did not start. Install the GPU's driver again. The cause was: " + cause));
        }
    }

    static Optional<String> advice(Driver driver, List<String> platformsOfGpus) {
        if (platformsOfGpus.isEmpty()) {
            return Optional.of(driver.noGpu);
        }
        // Several cards are better served by OpenCL, which can use them all.
        return Optional.of(PREFER_CUDA)
                .filter(_ -> driver == Driver.OPENCL
                        && platformsOfGpus.stream()
                                        .filter(name -> name.contains("NVIDIA"))
                                        .count()
                                == 1);
    }

    private static List<TornadoBackend> devices(Driver driver, CardQueries queries) {
        var offered = TornadoRuntimeProvider.getTornadoRuntime().getBackend(0);
        // The CUDA backend makes one context, on its first device, and would run every other's work there too.
        int count = driver == Driver.CUDA ? Math.min(1, offered.getNumDevices()) : offered.getNumDevices();
        List<TornadoBackend> found = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            TornadoDevice device = offered.getDevice(index);
            TornadoTargetDevice physical = device.getPhysicalDevice();
            String id = "tornado:0:" + index;
            Card assumed = Card.unknown(id, device.getMaxGlobalMemory());
            found.add(new TornadoBackend(
                    id,
                    device,
                    driver == Driver.CUDA
                            ? queries.ofCuda(index, assumed)
                            : queries.ofOpenCl(handle(physical), assumed),
                    INTEGRATED.matcher(physical.getDeviceInfo()).find(),
                    null));
        }
        return found;
    }

    /** The {@code cl_device_id}, which is in the driver's classes and not in the API that we compile against. */
    private static long handle(TornadoTargetDevice device) {
        try {
            return (Long) device.getClass().getMethod("getDevicePointer").invoke(device);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("TornadoVM's OpenCL device has no handle", e);
        }
    }

    /** The GPUs of one platform, since a card shows once for each that serves it. Integrated ones are the last resort. */
    List<Backend> automatic() {
        List<TornadoBackend> gpus = devices.stream()
                .filter(Backend::isGpu)
                .sorted(Comparator.comparing(TornadoBackend::isIntegrated))
                .toList();
        return gpus.stream()
                .filter(gpu -> kind(gpu).equals(kind(gpus.getFirst())))
                .map(Backend.class::cast)
                .toList();
    }

    private static List<Object> kind(TornadoBackend gpu) {
        return List.of(gpu.device().getPlatformName(), gpu.isIntegrated());
    }
}
