package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.kernels.Propagator;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.exceptions.TornadoBackendNotFound;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/** One device, which advances a whole batch of shots in each launch. */
record TornadoBackend(String id, TornadoDevice device, boolean isIntegrated) implements Backend {
    private static final double USABLE_SHARE = 0.85;
    /** The bytes that Graal and a driver's compiler take on the host, as seen with PoCL. */
    private static final long COMPILERS = 250_000_000;

    private static final int HEADER_ROOM = 4096;
    private static final Pattern INTEGRATED = Pattern.compile("Unified memory *: true");

    /** Only OpenCL's description of a device tells whether its memory is the host's. */
    private TornadoBackend(String id, TornadoDevice device) {
        this(
                id,
                device,
                INTEGRATED.matcher(device.getPhysicalDevice().getDeviceInfo()).find());
    }

    static List<TornadoBackend> discover() {
        List<TornadoBackend> found = new ArrayList<>();
        try {
            TornadoRuntime runtime = TornadoRuntimeProvider.getTornadoRuntime();
            for (int driver = 0; driver < runtime.getNumBackends(); driver++) {
                int devices = runtime.getBackend(driver).getNumDevices();
                // The CUDA backend makes one context, on its first device, and would run every other's work there too.
                boolean firstOnly = runtime.getBackendType(driver) == TornadoVMBackendType.CUDA;
                for (int index = 0; index < (firstOnly ? Math.min(1, devices) : devices); index++) {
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
        long bytes = Math.min(
                device.getMaxAllocMemory() - HEADER_ROOM, Long.getLong(Tuning.PREFIX + "array", Long.MAX_VALUE));
        return new Sizes(scheme, capacity, Math.min(Sizes.MOST_ELEMENTS, bytes / Float.BYTES));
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

    /** The PTX backend pins the {@link Mirror}, and a device that is no GPU has no memory but the host's. */
    @Override
    public long hostBytes(Scheme scheme, Capacity capacity) {
        Sizes sizes = sizes(scheme, capacity);
        long pinned = device.getTornadoVMBackend() == TornadoVMBackendType.PTX ? sizes.longestWorking() : 0;
        return COMPILERS
                + (sizes.constant() + sizes.staged() + pinned) * Float.BYTES
                + (isGpu() && !isIntegrated() ? 0 : bytes(scheme, capacity));
    }

    @Override
    public long cellsToFill() {
        return Tuning.cellsToFill(device);
    }

    /** The GPUs of one driver, since a card shows once for each that serves it. Integrated ones are the last resort. */
    static List<Backend> automatic(List<TornadoBackend> devices) {
        List<TornadoBackend> gpus = devices.stream()
                .filter(Backend::isGpu)
                .sorted(Comparator.comparing(TornadoBackend::isIntegrated))
                .toList();
        return gpus.stream()
                .filter(gpu -> gpu.kind().equals(gpus.getFirst().kind()))
                .map(Backend.class::cast)
                .toList();
    }

    private List<Object> kind() {
        return List.of(device.getTornadoVMBackend(), device.getPlatformName(), isIntegrated());
    }

    @Override
    public Propagator open(Scheme scheme, Capacity capacity) {
        synchronized (Graphs.COMPILER) {
            return new TornadoPropagator(device, sizes(scheme, capacity), Tuning.of(device, scheme, capacity.batch()));
        }
    }
}
