package natgrad.kernels.cpu;

import static natgrad.kernels.cpu.Simd.LINE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Scheme;

/**
 * Where one core is working: some rows and columns of one slab. It is changed in place, since a sweep has millions. Its
 * scratch carries derivatives from one kernel to the next, and stays in the cache. Offsets are in bytes.
 */
final class Patch {
    /** The most rows. */
    static final int ROWS = 128;

    /** At an edge, the derivatives across and down, with a line for each row. */
    static final long ACROSS = 0;

    static final long DOWN = ROWS * LINE;

    /** Never written: the derivative along the axis that a 2-D grid lacks. */
    private static final long NOTHING = 2 * DOWN;

    private static final long ALONG = 3 * DOWN;
    private static final ThreadLocal<Patch> OWN = ThreadLocal.withInitial(Patch::new);

    /** The plane with the present step. */
    int current;

    int slab;
    int from;
    int to;
    int firstColumn;
    int endColumn;
    MemorySegment scratch = MemorySegment.NULL;

    /** Between the rows, and the slabs, of the derivative along the first axis. */
    long alongPitch;

    long alongSlabPitch;

    private long alongOrigin;

    static Patch ofThisThread(int current) {
        Patch patch = OWN.get();
        patch.current = current;
        patch.alongOrigin = NOTHING;
        patch.alongPitch = 0;
        patch.alongSlabPitch = 0;
        patch.reserve(ALONG);
        return patch;
    }

    private void reserve(long bytes) {
        if (scratch.byteSize() < bytes) {
            scratch = Arena.ofAuto().allocate(bytes, LINE);
        }
    }

    Patch rows(int from, int to) {
        this.from = from;
        this.to = to;
        return this;
    }

    Patch columns(int first, int end) {
        this.firstColumn = first;
        this.endColumn = end;
        return this;
    }

    int rows() {
        return to - from;
    }

    int depth() {
        return firstColumn * Scheme.COLUMN;
    }

    /** The vectors in each row. */
    int vectors() {
        return (endColumn - firstColumn) * (Scheme.COLUMN / Simd.LANES);
    }

    /** Makes room for the derivative along the first axis, on these rows and columns of a whole group of slabs. */
    void layOutAlong() {
        alongPitch = (endColumn - firstColumn) * LINE;
        alongSlabPitch = (rows() * alongPitch) | LINE;
        alongOrigin = ALONG - firstColumn * LINE;
        reserve(ALONG + ActiveRegion.GROUP * alongSlabPitch);
    }

    /** Where that derivative is for the first cell. The rows must be those that it was laid out for. */
    long along() {
        return alongPitch == 0
                ? NOTHING
                : alongOrigin + slab % ActiveRegion.GROUP * alongSlabPitch + firstColumn * LINE;
    }
}
