package natgrad.kernels;

/**
 * Where sources or receivers touch the grid. A probe is a weighted run of {@code taps} cells within one row, so that
 * a row can be injected and recorded as soon as it is advanced. Neighbouring points at one depth share their probes.
 *
 * @param rowStart row r, counted through all slabs, has the probes from {@code rowStart[r]} up to {@code rowStart[r + 1]}
 * @param top the depth index of each probe's first cell
 * @param weights {@code taps} for each probe
 * @param toPoints from probes to points
 * @param fromPoints its transpose
 */
public record InterpolationWeights(
        int[] rowStart, int[] top, int taps, float[] weights, SparseRows toPoints, SparseRows fromPoints) {
    /** The most taps, and the most probes of one point along an axis. */
    public static final int WIDTH = 8;

    public int count() {
        return top.length;
    }

    public int points() {
        return toPoints.rows();
    }
}
