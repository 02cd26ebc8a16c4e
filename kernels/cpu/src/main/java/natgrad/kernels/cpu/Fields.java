package natgrad.kernels.cpu;

import static natgrad.kernels.Scheme.HALO;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;
import static natgrad.kernels.cpu.Simd.LINE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Capacity;
import natgrad.kernels.Scheme;
import natgrad.kernels.WorkerPool;

/**
 * One shot's arrays in one aligned block, so that a kernel needs a single base address: the layers' memory variables,
 * then the planes. Each plane is the grid with a halo that no kernel writes, which spares every test for the edge. All
 * offsets are in bytes.
 */
final class Fields {
    /** Planes 0 and 1 are the wavefield at even and odd steps. */
    static final int MEDIUM = 2;

    /** The scatterer in a Born sweep, the image in an adjoint one. */
    static final int MODEL = 3;

    /** With density, a plane for each axis, from the last to the first. */
    static final int POTENTIALS = 4;

    /**
     * Each byte of a field at rest, which makes 8e-21. Java cannot flush denormals, which are slow on many processors,
     * and the faint precursor of a wave rounds away against this floor instead of becoming one.
     */
    private static final byte REST = 0x1e;

    private static final long PAGE = 4096;
    private static final int LEAST_PLANE_PITCH = 7;

    /** What one core fills or copies at a time. */
    private static final long PIECE = 1 << 22;

    final Scheme scheme;
    final Layers layers;
    final int rows;
    final int columns;
    final long pitch;
    final long slabPitch;
    final long plane;
    final MemorySegment memory;

    /** The plane in which q waits to be compressed, if it is. */
    final int scratch;

    /** The first cell of the first plane. */
    private final long origin;

    private final long layerBytes;

    Fields(Scheme scheme, Capacity capacity, Arena arena) {
        this.scheme = scheme;
        this.layers = new Layers(scheme);
        this.rows = scheme.rows();
        this.columns = scheme.columns();
        this.pitch = pitch(scheme);
        this.slabPitch = slabPitch(scheme);
        this.plane = plane(scheme);
        this.scratch = planes(scheme);
        this.layerBytes = Layers.bytes(scheme);
        this.origin = layerBytes + (scheme.isVolume() ? HALO * slabPitch : 0) + HALO * pitch + LINE;
        this.memory = arena.allocate(bytes(scheme, capacity), PAGE);
        for (int index = POTENTIALS; index < planes(scheme); index++) {
            write(index, scheme.axes().reversed().get(index - POTENTIALS).potential());
        }
    }

    static long bytes(Scheme scheme, Capacity capacity) {
        return Layers.bytes(scheme) + (planes(scheme) + (capacity.stores().compressed() ? 1 : 0)) * plane(scheme);
    }

    /** What a checkpoint holds: the layers' memory variables, and the wavefield at two steps. */
    static long stateBytes(Scheme scheme) {
        return Layers.bytes(scheme) + 2 * plane(scheme);
    }

    private static int planes(Scheme scheme) {
        return POTENTIALS + (scheme.hasDensity() ? scheme.axes().size() : 0);
    }

    /**
     * An odd number of lines, so that a march along a column spreads over all the cache's sets. Kernels are compiled for
     * each pitch, so the planes of an inversion's coarse bands share one.
     */
    private static long pitch(Scheme scheme) {
        return Math.max(scheme.isVolume() ? 0 : LEAST_PLANE_PITCH, (scheme.columns() + 1) | 1) * LINE;
    }

    /** Neighbouring slabs share the halo between them. */
    private static long slabPitch(Scheme scheme) {
        return ((scheme.rows() + HALO) | 1) * pitch(scheme);
    }

    /** Staggered within a page, so that a load from one plane is not taken to depend on a store to another. */
    private static long plane(Scheme scheme) {
        long slabs = scheme.isVolume() ? ActiveRegion.groups(scheme) * ActiveRegion.GROUP + 2 * HALO : 1;
        return Math.ceilDiv(slabs * slabPitch(scheme) + (HALO + 1) * pitch(scheme), PAGE) * PAGE + 2 * LINE;
    }

    long offset(int index, int slab, int row, int depth) {
        return origin + index * plane + slab * slabPitch + row * pitch + depth * CELL;
    }

    long offset(int index, Patch patch) {
        return offset(index, patch.slab, patch.from, patch.depth());
    }

    /** The layers' memory variables and the wavefield. */
    MemorySegment state() {
        return memory.asSlice(0, layerBytes + 2 * plane);
    }

    void rest() {
        fill(memory.asSlice(0, layerBytes), (byte) 0);
        fill(memory.asSlice(layerBytes, 2 * plane), REST);
    }

    void clear(int index) {
        fill(memory.asSlice(layerBytes + index * plane, plane), (byte) 0);
    }

    private static void fill(MemorySegment whole, byte value) {
        WorkerPool.forEach(pieces(whole), i -> piece(whole, i).fill(value));
    }

    static void copy(MemorySegment from, MemorySegment to) {
        WorkerPool.forEach(pieces(from), i -> piece(to, i).copyFrom(piece(from, i)));
    }

    private static int pieces(MemorySegment whole) {
        return (int) Math.ceilDiv(whole.byteSize(), PIECE);
    }

    private static MemorySegment piece(MemorySegment whole, int index) {
        return whole.asSlice(index * PIECE, Math.min(PIECE, whole.byteSize() - index * PIECE));
    }

    void write(int index, float[] values) {
        int depth = scheme.depth();
        WorkerPool.forEach(scheme.slabs(), slab -> {
            for (int row = 0; row < rows; row++) {
                MemorySegment.copy(
                        values, (slab * rows + row) * depth, memory, FLOAT, offset(index, slab, row, 0), depth);
            }
        });
    }

    float[] read(int index) {
        int depth = scheme.depth();
        float[] values = new float[scheme.cells()];
        WorkerPool.forEach(scheme.slabs(), slab -> {
            for (int row = 0; row < rows; row++) {
                MemorySegment.copy(
                        memory, FLOAT, offset(index, slab, row, 0), values, (slab * rows + row) * depth, depth);
            }
        });
        return values;
    }
}
