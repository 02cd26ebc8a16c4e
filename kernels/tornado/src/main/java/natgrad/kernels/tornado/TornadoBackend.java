package natgrad.kernels.tornado;

import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.kernels.Propagator;
import natgrad.kernels.Scheme;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;

/**
 * One device, which advances a whole batch of shots in each launch.
 *
 * @param imitated how another job runs, if this backend is to run every scheme in the same way
 */
record TornadoBackend(
        String id,
        TornadoDevice device,
        Card hardware,
        boolean isIntegrated,
        @Nullable Manner imitated) implements Backend {
    /** Of the free memory. The rest is left for the driver's own use, and for other programs. */
    private static final double USABLE_SHARE = 0.85;
    /** The bytes that Graal and a driver's compiler take on the host, as seen with PoCL. */
    private static final long COMPILERS = 250_000_000;

    private static final int HEADER_ROOM = 4096;

    /** The choices that decide which code runs, beside the scheme's own features. */
    record Manner(Tuning tuning, boolean severalBanks) {}

    @Override
    public String card() {
        return hardware.identity();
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
        return (long) (USABLE_SHARE * hardware.freeBytes());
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

    /** A device that is no GPU has no memory but the host's. */
    @Override
    public long hostBytes(Scheme scheme, Capacity capacity) {
        Sizes sizes = sizes(scheme, capacity);
        return COMPILERS
                + (sizes.constant() + sizes.staged()) * Float.BYTES
                + (isGpu() && !isIntegrated() ? 0 : bytes(scheme, capacity));
    }

    @Override
    public long cellsToFill() {
        return Tuning.cellsToFill(device);
    }

    @Override
    public Backend asFor(Scheme scheme, Capacity capacity) {
        Manner manner = new Manner(
                Tuning.of(device, scheme, capacity.batch()),
                sizes(scheme, capacity).banks() > 1);
        return new TornadoBackend(id, device, hardware, isIntegrated, manner);
    }

    @Override
    public Propagator open(Scheme scheme, Capacity capacity) {
        Sizes sizes = sizes(scheme, capacity);
        synchronized (Graphs.COMPILER) {
            return imitated == null
                    ? TornadoPropagator.open(device, sizes, Tuning.of(device, scheme, capacity.batch()))
                    : TornadoPropagator.open(
                            device, imitated.severalBanks ? sizes.inSeveralBanks() : sizes, imitated.tuning);
        }
    }
}
