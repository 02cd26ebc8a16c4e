package natgrad.kernels.cpu;

import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.LINE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import natgrad.kernels.Capacity;
import natgrad.kernels.Reach;
import natgrad.kernels.Scheme;
import natgrad.kernels.Segment;
import org.jspecify.annotations.Nullable;

/** One shot's checkpoints, then its background q in one segment. Only the cells within reach are kept. */
final class Store {
    /** A faster model reaches further, and the slack spares a new allocation each time that it does. */
    private static final double SLACK = 1.06;

    private final Scheme scheme;
    private final Capacity capacity;
    private final long[] rowZero;
    private @Nullable Arena arena;
    private @Nullable Reach reach;
    private @Nullable Segment segment;
    MemorySegment memory = MemorySegment.NULL;

    Store(Scheme scheme, Capacity capacity) {
        this.scheme = scheme;
        this.capacity = capacity;
        this.rowZero = new long[scheme.windows() * scheme.columns()];
    }

    static long bytes(Scheme scheme, Capacity capacity) {
        return capacity.checkpoints() * Fields.stateBytes(scheme)
                + CELL * scheme.cells() * capacity.storedWindows(scheme);
    }

    Store layOut(Reach reach, Segment segment) {
        long bytes = capacity.checkpoints() * Fields.stateBytes(scheme);
        for (int window = segment.first(); window < segment.end(); window++) {
            for (int column = 0; column < reach.columns(); column++) {
                rowZero[window * reach.columns() + column] = bytes - reach.from(window, column) * LINE;
                bytes += (reach.to(window, column) - reach.from(window, column)) * LINE;
            }
        }
        reserve(bytes);
        this.reach = reach;
        this.segment = segment;
        return this;
    }

    MemorySegment checkpoint(int index) {
        // All of it at once, since growing later would lose the checkpoints.
        reserve(bytes(scheme, capacity));
        long size = Fields.stateBytes(scheme);
        return memory.asSlice(Objects.checkIndex(index, capacity.checkpoints()) * size, size);
    }

    @SuppressWarnings("MustBeClosedChecker") // The arena outlives this call; release closes it.
    private void reserve(long bytes) {
        if (bytes > memory.byteSize()) {
            release();
            arena = Arena.ofShared();
            memory = arena.allocate(Math.max(bytes, Math.min((long) (SLACK * bytes), bytes(scheme, capacity))), LINE);
        }
    }

    /** The kernels may run without bounds checks, so a store of another shape must never get to them. */
    Store holding(Reach expectedReach, Segment expectedSegment) {
        if (!expectedReach.equals(reach) || !expectedSegment.equals(segment)) {
            throw new IllegalStateException("This store holds another wavefield.");
        }
        return this;
    }

    long offset(int window, int column, int row) {
        return rowZero[window * scheme.columns() + column] + row * LINE;
    }

    void release() {
        if (arena != null) {
            arena.close();
            arena = null;
            memory = MemorySegment.NULL;
        }
    }
}
