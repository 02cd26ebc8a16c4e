package natgrad.kernels;

/**
 * The cells worth advancing: for each window of steps and each column, a span of rows. Any other cell has either not
 * yet been reached by the wave, or can no longer reach a receiver. Forward, Born and adjoint sweeps share one reach.
 *
 * @param spans the first row and the row past the last, for each column of each window in turn
 */
public record Reach(int columns, int[] spans) {
    public int from(int window, int column) {
        return spans[2 * (window * columns + column)];
    }

    public int to(int window, int column) {
        return spans[2 * (window * columns + column) + 1];
    }

    /** The cells in all the spans of a segment, which is also the size of its stored wavefield. */
    public long cells(Segment segment) {
        long rows = 0;
        for (int i = 2 * segment.first() * columns; i < 2 * segment.end() * columns; i += 2) {
            rows += spans[i + 1] - spans[i];
        }
        return rows * Scheme.COLUMN;
    }
}
