package natgrad.kernels.cpu;

import static natgrad.kernels.Scheme.LAYER;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.LINE;
import static natgrad.kernels.cpu.Simd.VECTOR;

import natgrad.kernels.Scheme;

/**
 * Which absorbing layers a cell lies in, and where their memory variables are, in the order of the cells. Each vector
 * of cells in a layer has η, and then ψ on either side. An edge has η, ψ for all three axes, the inner integral and Σu.
 * Offsets are in bytes.
 */
final class Layers {
    static final int NONE = 0;
    static final int DOWN = 1;
    static final int ACROSS = 2;
    static final int ALONG = 3;

    /** Two layers or three. */
    static final int EDGE = 4;

    static final long INNER_INTEGRAL = 7 * VECTOR;
    static final long FIELD_SUM = 8 * VECTOR;

    private final boolean volume;
    private final int slabs;
    private final int rows;
    private final int columns;

    /** For each row of each slab. */
    private final long[] start;

    Layers(Scheme scheme) {
        this.volume = scheme.isVolume();
        this.slabs = scheme.slabs();
        this.rows = scheme.rows();
        this.columns = scheme.columns();
        this.start = new long[slabs * rows + 1];
        for (int i = 0; i < slabs * rows; i++) {
            start[i + 1] = start[i] + rowBytes(i / rows, i % rows);
        }
    }

    static long bytes(Scheme scheme) {
        long sides = 2L * LAYER;
        long rows = scheme.rows() - sides;
        long slabs = scheme.isVolume() ? scheme.slabs() - sides : 1;
        long columns = scheme.columns() - 2L;
        long inOne = 2 * slabs * rows + sides * columns * (slabs + (scheme.isVolume() ? rows : 0));
        long inMore = scheme.cells() / Scheme.COLUMN - slabs * rows * columns - inOne;
        return LINE * (inOne * variables(DOWN) + inMore * variables(EDGE));
    }

    static int variables(int layer) {
        return layer == NONE ? 0 : layer == EDGE ? 9 : 3;
    }

    /** Where a vector of cells in a layer has ψ for an axis. */
    static long fluxes(int layer, int axis) {
        return (layer == EDGE ? 2 * axis - 1 : 1) * VECTOR;
    }

    boolean hasAlong(int slab) {
        return volume && (slab < LAYER || slab >= slabs - LAYER);
    }

    boolean hasAcross(int row) {
        return row < LAYER || row >= rows - LAYER;
    }

    boolean hasDown(int column) {
        return column == 0 || column == columns - 1;
    }

    /** The first row after this one that lies in other layers. */
    int nextChange(int row) {
        return row < LAYER ? LAYER : row < rows - LAYER ? rows - LAYER : rows;
    }

    /** That of a patch's first cell. */
    int of(Patch patch) {
        return of(patch.slab, patch.from, patch.firstColumn);
    }

    private int of(int slab, int row, int column) {
        if (hasAlong(slab)) {
            return hasAcross(row) || hasDown(column) ? EDGE : ALONG;
        }
        if (hasDown(column)) {
            return hasAcross(row) ? EDGE : DOWN;
        }
        return hasAcross(row) ? ACROSS : NONE;
    }

    private long rowBytes(int slab, int row) {
        return LINE * (2 * variables(of(slab, row, 0)) + (columns - 2) * variables(of(slab, row, 1)));
    }

    /** From one of a patch's rows to the next. */
    long pitch(Patch patch) {
        int row = patch.slab * rows + patch.from;
        return start[row + 1] - start[row];
    }

    /** For the vector that begins at a lane of a column. */
    long offset(int slab, int row, int column, int lane) {
        long above = column == 0 ? 0 : variables(of(slab, row, 0)) + (column - 1L) * variables(of(slab, row, 1));
        return start[slab * rows + row] + above * LINE + lane * CELL * variables(of(slab, row, column));
    }

    long offset(Patch patch, int lane) {
        return offset(patch.slab, patch.from, patch.firstColumn, lane);
    }
}
