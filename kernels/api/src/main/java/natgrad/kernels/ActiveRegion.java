package natgrad.kernels;

/**
 * The cells worth advancing: for each window of steps, group of slabs and column, a span of rows. Any other cell has
 * either not yet been reached by the wave, or can no longer reach a receiver. Forward, Born and adjoint sweeps share one
 * reach. It also lays out a store, which holds just these cells, in lines of one row of one column.
 */
public final class ActiveRegion {
    /** The slabs that share their spans. */
    public static final int GROUP = 4;

    /** A span is its first row, the row past its last, and the lines of its window that come before its own. */
    public static final int SPAN = 3;

    private final int groups;
    private final int columns;
    private final int[] spans;
    private final long[] linesBefore;

    /** Takes over spans laid out by {@link #index}, whose rows are filled in. */
    public ActiveRegion(Scheme scheme, int[] spans) {
        this.groups = groups(scheme);
        this.columns = scheme.columns();
        this.spans = spans;
        this.linesBefore = new long[scheme.windows() + 1];
        for (int window = 0, at = 0; window < scheme.windows(); window++) {
            int lines = 0;
            for (int slab = 0; slab < scheme.slabs(); slab += GROUP) {
                for (int column = 0; column < columns; column++, at += SPAN) {
                    spans[at + 1] = Math.max(spans[at], spans[at + 1]);
                    spans[at + 2] = lines;
                    lines += (spans[at + 1] - spans[at]) * Math.min(GROUP, scheme.slabs() - slab);
                }
            }
            linesBefore[window + 1] = linesBefore[window] + lines;
        }
    }

    /** Every cell at every step, but for the mirror image above a free surface. */
    public static ActiveRegion everywhere(Scheme scheme) {
        int[] spans = new int[length(scheme)];
        for (int span = 0; span < spans.length / SPAN; span++) {
            spans[SPAN * span + 1] = span % scheme.columns() < scheme.idleColumns() ? 0 : scheme.rows();
        }
        return new ActiveRegion(scheme, spans);
    }

    public static int groups(Scheme scheme) {
        return Math.ceilDiv(scheme.slabs(), GROUP);
    }

    /** The length of a scheme's spans. */
    public static int length(Scheme scheme) {
        return Math.multiplyExact(SPAN * groups(scheme) * scheme.columns(), scheme.windows());
    }

    public static int index(int groups, int columns, int window, int slab, int column) {
        return SPAN * ((window * groups + slab / GROUP) * columns + column);
    }

    /** Not a copy. */
    public int[] spans() {
        return spans;
    }

    public int from(int window, int slab, int column) {
        return spans[index(groups, columns, window, slab, column)];
    }

    public int to(int window, int slab, int column) {
        return spans[index(groups, columns, window, slab, column) + 1];
    }

    /** The lines of all earlier windows. */
    public long linesBefore(int window) {
        return linesBefore[window];
    }

    /** Where a row within reach comes among the lines of all windows. */
    public long line(int window, int slab, int column, int row) {
        int at = index(groups, columns, window, slab, column);
        return linesBefore[window] + spans[at + 2] + (slab % GROUP * (spans[at + 1] - spans[at]) + row - spans[at]);
    }

    public long cells(int firstWindow, int endWindow) {
        return (linesBefore[endWindow] - linesBefore[firstWindow]) * Scheme.COLUMN;
    }
}
