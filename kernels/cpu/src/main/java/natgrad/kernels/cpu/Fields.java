package natgrad.kernels.cpu;

import static natgrad.kernels.Scheme.HALO;
import static natgrad.kernels.Scheme.LAYER;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;
import static natgrad.kernels.cpu.Simd.LINE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import natgrad.kernels.Scheme;

/**
 * One shot's arrays in one aligned block, so that a kernel needs a single base address. Each plane is the grid with a
 * halo that no kernel writes, which spares every test for the edge. All offsets are in bytes.
 */
final class Fields {
    /** Planes 0 and 1 are the wavefield at even and odd steps. */
    static final int MEDIUM = 2;

    /** The scatterer in a Born sweep, the image in an adjoint one. */
    static final int MODEL = 3;

    static final int POTENTIAL_ACROSS = 4;
    static final int POTENTIAL_DOWN = 5;

    /** A layer cell's memory variables: η, and for each axis ψ on the edges before and after it. */
    static final long LAYER_ROW = 5 * LINE;

    /**
     * Each byte of a field at rest, which makes 8e-21. Java cannot flush denormals, which are slow on many processors,
     * and the faint precursor of a wave rounds away against this floor instead of becoming one.
     */
    private static final byte REST = 0x1e;

    private static final long PAGE = 4096;

    final Scheme scheme;
    final int rows;
    final int columns;
    final long pitch;
    final long plane;
    final MemorySegment memory;
    private final long layers;

    Fields(Scheme scheme, Arena arena) {
        this.scheme = scheme;
        this.rows = scheme.rows();
        this.columns = scheme.columns();
        this.pitch = pitch(scheme);
        this.plane = plane(scheme);
        this.layers = planes(scheme) * plane;
        this.memory = arena.allocate(bytes(scheme), PAGE);
        if (scheme.hasDensity()) {
            write(POTENTIAL_ACROSS, scheme.across().potential());
            write(POTENTIAL_DOWN, scheme.down().potential());
        }
    }

    static long bytes(Scheme scheme) {
        return planes(scheme) * plane(scheme) + layerBytes(scheme);
    }

    /** What a checkpoint holds: the wavefield at two steps, and the layers' memory variables. */
    static long stateBytes(Scheme scheme) {
        return 2 * plane(scheme) + layerBytes(scheme);
    }

    private static long layerBytes(Scheme scheme) {
        return (2L * scheme.rows() + 2L * LAYER * (scheme.columns() - 2)) * LAYER_ROW;
    }

    private static int planes(Scheme scheme) {
        return 1 + (scheme.hasDensity() ? POTENTIAL_DOWN : MODEL);
    }

    /** An odd number of lines, so that a march along a column spreads over all the cache's sets. */
    private static long pitch(Scheme scheme) {
        return ((scheme.columns() + 1) | 1) * LINE;
    }

    /** Staggered within a page, so that a load from one plane is not taken to depend on a store to another. */
    private static long plane(Scheme scheme) {
        return Math.ceilDiv((scheme.rows() + 2L * HALO + 1) * pitch(scheme), PAGE) * PAGE + 2 * LINE;
    }

    long offset(int index, int row, int depth) {
        return index * plane + (row + HALO) * pitch + LINE + depth * CELL;
    }

    /** The memory variables of a row in a layer. The first and last columns have them for every row. */
    long layerOffset(int row, int column) {
        long index;
        if (column == 0 || column == columns - 1) {
            index = (column == 0 ? 0L : rows) + row;
        } else {
            index = 2L * rows + 2L * LAYER * (column - 1) + (row < LAYER ? row : row - rows + 2 * LAYER);
        }
        return layers + index * LAYER_ROW;
    }

    void rest() {
        memory.asSlice(0, 2 * plane).fill(REST);
        memory.asSlice(layers).fill((byte) 0);
    }

    void save(MemorySegment state) {
        state.copyFrom(memory.asSlice(0, 2 * plane)).asSlice(2 * plane).copyFrom(memory.asSlice(layers));
    }

    void restore(MemorySegment state) {
        memory.copyFrom(state.asSlice(0, 2 * plane)).asSlice(layers).copyFrom(state.asSlice(2 * plane));
    }

    void clear(int index) {
        memory.asSlice(index * plane, plane).fill((byte) 0);
    }

    void write(int index, float[] values) {
        int depth = scheme.depth();
        for (int row = 0; row < rows; row++) {
            MemorySegment.copy(values, row * depth, memory, FLOAT, offset(index, row, 0), depth);
        }
    }

    float[] read(int index) {
        int depth = scheme.depth();
        float[] values = new float[scheme.cells()];
        for (int row = 0; row < rows; row++) {
            MemorySegment.copy(memory, FLOAT, offset(index, row, 0), values, row * depth, depth);
        }
        return values;
    }
}
