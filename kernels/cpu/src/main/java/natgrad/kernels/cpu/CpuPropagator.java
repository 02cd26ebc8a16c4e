package natgrad.kernels.cpu;

import java.lang.foreign.Arena;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import natgrad.kernels.Capacity;
import natgrad.kernels.Lane;
import natgrad.kernels.Propagator;
import natgrad.kernels.Scheme;
import natgrad.kernels.SparseRows;

/** Lanes and stores, each given its memory when first used. */
final class CpuPropagator implements Propagator {
    final Scheme scheme;
    final Capacity capacity;
    final SparseRows unsampler;

    @SuppressWarnings("MustBeClosedChecker") // It is closed with this propagator.
    final Arena arena = Arena.ofShared();

    float[] medium = {};
    float[] scatterer = {};

    private final Map<Integer, CpuLane> lanes = new ConcurrentHashMap<>();
    private final Map<Integer, Store> stores = new ConcurrentHashMap<>();

    CpuPropagator(Scheme scheme, Capacity capacity) {
        this.scheme = scheme;
        this.capacity = capacity;
        this.unsampler = scheme.resampler().transpose();
    }

    @Override
    public void setMedium(float[] medium) {
        this.medium = medium;
    }

    @Override
    public void setScatterer(float[] scatterer) {
        this.scatterer = scatterer;
    }

    @Override
    public Lane lane(int index) {
        return lanes.computeIfAbsent(Objects.checkIndex(index, capacity.lanes()), _ -> new CpuLane(this));
    }

    Store store(int index) {
        return stores.computeIfAbsent(
                Objects.checkIndex(index, capacity.stores().count()), _ -> new Store(scheme, capacity));
    }

    @Override
    public void close() {
        stores.values().forEach(Store::release);
        arena.close();
    }
}
