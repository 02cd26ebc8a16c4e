package natgrad.kernels.cpu;

import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.LINE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import natgrad.kernels.Reach;
import natgrad.kernels.Scheme;
import org.jspecify.annotations.Nullable;

/** One shot's background q. Only the cells within reach are kept, span after span. */
final class Store {
    /** A faster model reaches further, and the slack spares a new allocation each time that it does. */
    private static final double SLACK = 1.06;

    private final Scheme scheme;
    private final long[] rowZero;
    private @Nullable Arena arena;
    private @Nullable Reach reach;
    MemorySegment memory = MemorySegment.NULL;

    Store(Scheme scheme) {
        this.scheme = scheme;
        this.rowZero = new long[scheme.windows() * scheme.columns()];
    }

    static long bytes(Scheme scheme) {
        return CELL * scheme.cells() * scheme.windows();
    }

    @SuppressWarnings("MustBeClosedChecker") // The arena outlives this call; release closes it.
    Store layOut(Reach reach) {
        long bytes = 0;
        for (int window = 0; window < scheme.windows(); window++) {
            for (int column = 0; column < reach.columns(); column++) {
                rowZero[window * reach.columns() + column] = bytes - reach.from(window, column) * LINE;
                bytes += (reach.to(window, column) - reach.from(window, column)) * LINE;
            }
        }
        if (bytes > memory.byteSize()) {
            release();
            arena = Arena.ofShared();
            memory = arena.allocate(Math.min((long) (SLACK * bytes), bytes(scheme)), LINE);
        }
        this.reach = reach;
        return this;
    }

    /** The kernels may run without bounds checks, so a store of another shape must never get to them. */
    Store holding(Reach expected) {
        if (!expected.equals(reach)) {
            throw new IllegalStateException("This store holds another shot's wavefield.");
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
