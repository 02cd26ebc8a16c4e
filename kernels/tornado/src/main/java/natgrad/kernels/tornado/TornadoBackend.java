package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.List;
import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.kernels.Propagator;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.exceptions.TornadoBackendNotFound;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** One device, which advances a whole batch of shots in each launch. */
record TornadoBackend(String id, TornadoDevice device) implements Backend {
    private static final double USABLE_SHARE = 0.85;

    static List<Backend> discover() {
        List<Backend> found = new ArrayList<>();
        try {
            TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
            for (int driver = 0; driver < runtime.getNumBackends(); driver++) {
                for (int index = 0; index < runtime.getBackend(driver).getNumDevices(); index++) {
                    found.add(new TornadoBackend(
                            "tornado:" + driver + ":" + index,
                            runtime.getBackend(driver).getDevice(index)));
                }
            }
        } catch (TornadoBackendNotFound | LinkageError noDriver) {
            return List.of();
        }
        return found;
    }

    @Override
    public String description() {
        return device.getPhysicalDevice().getDeviceName().strip() + ", " + device.getTornadoVMBackend();
    }

    @Override
    public boolean isGpu() {
        return device.getDeviceType() == TornadoDeviceType.GPU;
    }

    @Override
    public long memory() {
        return (long) (USABLE_SHARE * device.getMaxGlobalMemory());
    }

    @Override
    public int lanes() {
        return 1;
    }

    private Sizes sizes(Scheme scheme, Capacity capacity) {
        return new Sizes(
                scheme, capacity, Math.min(Sizes.MOST_ELEMENTS, device.getMaxAllocMemory() / Float.BYTES - 1024));
    }

    @Override
    public int largestBatch(Scheme scheme, Capacity.Points points) {
        return sizes(scheme, new Capacity(1, 1, points, Capacity.Stores.NONE)).largestBatch();
    }

    @Override
    public long checkpointBytes(Scheme scheme) {
        return Sizes.state(scheme) * Float.BYTES;
    }

    @Override
    public long bytes(Scheme scheme, Capacity capacity) {
        Sizes sizes = sizes(scheme, capacity);
        return (sizes.working() + sizes.constant() + sizes.staged()) * Float.BYTES;
    }

    /** TornadoVM mirrors every array on the host, so a device that is the CPU holds each one twice. */
    @Override
    public long hostBytes(Scheme scheme, Capacity capacity) {
        return (isGpu() ? 1 : 2) * bytes(scheme, capacity);
    }

    @Override
    public Propagator open(Scheme scheme, Capacity capacity) {
        Sizes sizes = sizes(scheme, capacity);
        return new TornadoPropagator(device, sizes, Tuning.of(device, sizes));
    }
}
