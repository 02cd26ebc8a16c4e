package natgrad.kernels.cpu;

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

    private final int slabs;
    private final int rows;
    private final int columns;

    // The thickness of a layer along each axis.
    private final int layerSlabs;
    private final int layerRows;
    final int layerColumns;

    /** For each row of each slab. */
    private final long[] start;

    Layers(Scheme scheme) {
        this.layerSlabs = scheme.isVolume() ? scheme.along().layer() : 0;
        this.layerRows = scheme.across().layer();
        this.layerColumns = scheme.down().layer() / Scheme.COLUMN;
        this.slabs = scheme.slabs();
        this.rows = scheme.rows();
        this.columns = scheme.columns();
        this.start = new long[slabs * rows + 1];
        for (int i = 0; i < slabs * rows; i++) {
            start[i + 1] = start[i] + bytesAbove(i / rows, i % rows, columns);
        }
    }

    static long bytes(Scheme scheme) {
        long sideSlabs = scheme.isVolume() ? 2L * scheme.along().layer() : 0;
        long sideRows = 2L * scheme.across().layer();
        long sideColumns = 2L * scheme.down().layer() / Scheme.COLUMN;
        long slabs = scheme.slabs() - sideSlabs;
        long rows = scheme.rows() - sideRows;
        long columns = scheme.columns() - sideColumns;
        long inOne = sideSlabs * rows * columns + slabs * sideRows * columns + slabs * rows * sideColumns;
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
        return slab < layerSlabs || slab >= slabs - layerSlabs;
    }

    boolean hasAcross(int row) {
        return row < layerRows || row >= rows - layerRows;
    }

    boolean hasDown(int column) {
        return column < layerColumns || column >= columns - layerColumns;
    }

    /** The first row after this one that lies in other layers. */
    int nextChange(int row) {
        return row < layerRows ? layerRows : row < rows - layerRows ? rows - layerRows : rows;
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

    /** Of a row's columns above this one. */
    private long bytesAbove(int slab, int row, int column) {
        int inner = Math.clamp(column - layerColumns, 0, columns - 2 * layerColumns);
        return LINE * ((column - inner) * variables(of(slab, row, 0)) + inner * variables(of(slab, row, layerColumns)));
    }

    /** From one of a patch's rows to the next. */
    long pitch(Patch patch) {
        int row = patch.slab * rows + patch.from;
        return start[row + 1] - start[row];
    }

    /** For the vector that begins at a lane of a column. */
    long offset(int slab, int row, int column, int lane) {
        return start[slab * rows + row]
                + bytesAbove(slab, row, column)
                + lane * CELL * variables(of(slab, row, column));
    }

    long offset(Patch patch, int lane) {
        return offset(patch.slab, patch.from, patch.firstColumn, lane);
    }
}
