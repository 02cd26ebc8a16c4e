package natgrad.seismic.engine;

import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Capacity;
import natgrad.kernels.Scheme;
import natgrad.seismic.Shot;

/** The memory that a process takes beside its backend's. */
final class Footprint {
    /** The JVM's own code and data, and its compiler's. */
    private static final long RUNTIME = 260_000_000;

    /** Gathers that each shot being run has in hand: modelled, observed, the residual and its scaled copy. */
    private static final int GATHERS_IN_HAND = 4;

    private final long fixed;
    private final long field;
    private final long gather;
    private final long shot;
    private final long spreads;

    Footprint(Discretisation discrete, Workload workload, long held) {
        Scheme scheme = discrete.scheme;
        long model = (long) Double.BYTES * discrete.domain.nodes();
        this.field = (long) Float.BYTES * scheme.cells();
        this.gather = (long) Float.BYTES * discrete.survey.mostReceivers() * scheme.samples();
        this.shot = gather + (long) Integer.BYTES * ActiveRegion.length(scheme);
        this.spreads =
                discrete.survey.shots().stream().map(Shot::receivers).distinct().count();
        long medium = model + field;
        long derivatives = workload.isStoring() ? model + field : 0;
        long density = scheme.hasDensity() ? model + (1 + scheme.axes().size()) * field : 0;
        this.fixed = held + workload.reserved() + medium + derivatives + density;
    }

    /** What stays alive in the heap. */
    long heap(Capacity capacity) {
        int stores = capacity.stores().count();
        long lane = capacity.batch() * (shot + GATHERS_IN_HAND * gather) + (stores > 0 ? field : 0);
        long waiting = (capacity.lanes() - 1L) * LinearisedModelling.WAITING_PER_LANE * (stores > 0 ? field : 0);
        long placed = (long) Placement.LINK_BYTES * capacity.points().links();
        long held = Math.min(spreads, (long) capacity.batch() * Math.max(stores, capacity.lanes()));
        long probes = Math.min(spreads * placed, Placement.REMEMBERED + held * placed);
        return fixed + probes + waiting + capacity.lanes() * lane + stores * shot * capacity.batch();
    }

    long bytes(Capacity capacity) {
        return RUNTIME + HeapWatch.BYTES + (long) ((1 + HeapWatch.SHARE) * heap(capacity));
    }
}
