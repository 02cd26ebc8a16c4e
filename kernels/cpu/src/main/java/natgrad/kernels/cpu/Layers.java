package natgrad.kernels.cpu;

import static natgrad.kernels.Scheme.LAYER;
import static natgrad.kernels.cpu.Simd.LINE;

import natgrad.kernels.Scheme;

/** Which absorbing layers a cell lies in, as bits, and where their memory variables are. Offsets are in bytes. */
final class Layers {
    static final int DOWN = 1;
    static final int ACROSS = 2;
    static final int ALONG = 4;
    static final int ALL = DOWN | ACROSS | ALONG;

    private final boolean volume;
    private final int slabs;
    private final int rows;
    private final int columns;

    /** For each column of each slab. */
    private final long[] start;

    Layers(Scheme scheme) {
        this.volume = scheme.isVolume();
        this.slabs = scheme.slabs();
        this.rows = scheme.rows();
        this.columns = scheme.columns();
        this.start = new long[slabs * columns + 1];
        for (int i = 0; i + 1 < start.length; i++) {
            start[i + 1] = offset(i / columns, i % columns, rows);
        }
    }

    /**
     * One row of one column has a line for η, and two for ψ on either side along each layer's axis. In a volume, a
     * second layer adds the inner integral, and a third adds Σu.
     */
    static long rowBytes(boolean volume, int layers) {
        int count = Integer.bitCount(layers);
        return count == 0 ? 0 : LINE * (2 * count + (volume ? count : 1));
    }

    /** The layers that all rows of a column lie in. */
    int of(int slab, int column) {
        return (column == 0 || column == columns - 1 ? DOWN : 0)
                | (volume && (slab < LAYER || slab >= slabs - LAYER) ? ALONG : 0);
    }

    long offset(int slab, int column, int row) {
        int layers = of(slab, column);
        int inside = Math.clamp(row - LAYER, 0, rows - 2 * LAYER);
        return start[slab * columns + column]
                + inside * rowBytes(volume, layers)
                + (row - inside) * rowBytes(volume, layers | ACROSS);
    }

    long bytes() {
        return start[start.length - 1];
    }
}
