package natgrad.kernels.cpu;

import java.util.List;
import natgrad.kernels.Backend;
import natgrad.kernels.BackendProvider;
import natgrad.kernels.Capacity;
import natgrad.kernels.HostMemory;
import natgrad.kernels.Propagator;
import natgrad.kernels.Scheme;
import natgrad.kernels.WorkerPool;

/** Vector API kernels on all cores. */
public final class CpuBackend implements Backend, BackendProvider {
    @Override
    public String family() {
        return id();
    }

    @Override
    public List<Backend> backends() {
        return List.of(this);
    }

    @Override
    public String id() {
        return "cpu";
    }

    @Override
    public String description() {
        return WorkerPool.COUNT + (WorkerPool.COUNT == 1 ? " core, " : " cores, ") + Simd.LANES * Float.SIZE
                + "-bit vectors";
    }

    @Override
    public boolean isGpu() {
        return false;
    }

    @Override
    public long memory() {
        return HostMemory.forJob();
    }

    @Override
    public int lanes() {
        return WorkerPool.COUNT;
    }

    @Override
    public int largestBatch(Scheme scheme, Capacity.Points points) {
        return 1;
    }

    @Override
    public long checkpointBytes(Scheme scheme) {
        return Fields.stateBytes(scheme);
    }

    @Override
    public long bytes(Scheme scheme, Capacity capacity) {
        return capacity.lanes() * (Fields.bytes(scheme, capacity) + Recorder.bytes(scheme, capacity.points()))
                + capacity.stores().count() * capacity.stores().bytes();
    }

    @Override
    public long hostBytes(Scheme scheme, Capacity capacity) {
        return bytes(scheme, capacity);
    }

    @Override
    public Propagator open(Scheme scheme, Capacity capacity) {
        return new CpuPropagator(scheme, capacity);
    }
}
