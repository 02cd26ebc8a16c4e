package natgrad.kernels.cpu;

import static natgrad.kernels.cpu.Simd.LINE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Capacity;
import natgrad.kernels.Scheme;
import natgrad.kernels.Segment;
import org.jspecify.annotations.Nullable;

/** One shot's checkpoints, then its background q in one segment. It takes only the memory that they need. */
final class Store {
    /** A faster model reaches further, and the slack spares a new allocation each time that it does. */
    private static final double SLACK = 1.06;

    final boolean compressed;

    private final Capacity capacity;
    private final long checkpointBytes;
    private final long lineBytes;
    private @Nullable Arena arena;
    private @Nullable ActiveRegion reach;
    private @Nullable Segment segment;

    /** Where the first window's lines would lie. */
    private long origin;

    MemorySegment memory = MemorySegment.NULL;

    Store(Scheme scheme, Capacity capacity) {
        this.capacity = capacity;
        this.compressed = capacity.stores().compressed();
        this.checkpointBytes = Fields.stateBytes(scheme);
        this.lineBytes = (long) Scheme.COLUMN * capacity.stores().cellBytes();
    }

    Store layOut(ActiveRegion reach, Segment segment) {
        long bytes = capacity.storedBytes(reach, segment, checkpointBytes);
        reserve(segment.checkpoints() > 0 ? capacity.stores().bytes() : bytes);
        this.origin = segment.checkpoints() * checkpointBytes - reach.linesBefore(segment.first()) * lineBytes;
        this.reach = reach;
        this.segment = segment;
        return this;
    }

    MemorySegment checkpoint(int index) {
        // All of it at once, since growing later would lose the checkpoints.
        reserve(capacity.stores().bytes());
        return memory.asSlice(index * checkpointBytes, checkpointBytes);
    }

    @SuppressWarnings("MustBeClosedChecker") // The arena outlives this call; release closes it.
    private void reserve(long bytes) {
        if (bytes > memory.byteSize()) {
            release();
            arena = Arena.ofShared();
            memory = arena.allocate(
                    Math.min((long) (SLACK * bytes), capacity.stores().bytes()), LINE);
        }
    }

    /** The kernels may run without bounds checks, so a store of another shape must never get to them. */
    Store holding(ActiveRegion expectedReach, Segment expectedSegment) {
        if (!expectedReach.equals(reach) || !expectedSegment.equals(segment)) {
            throw new IllegalStateException("This store holds another wavefield.");
        }
        return this;
    }

    /** Where a line of the reach lies. */
    long offset(long line) {
        return origin + line * lineBytes;
    }

    void release() {
        if (arena != null) {
            arena.close();
            arena = null;
            memory = MemorySegment.NULL;
        }
    }
}
