package natgrad.kernels;

import java.util.List;

/**
 * The discrete wave equation that every backend advances, on a grid that includes its absorbing layers:
 *
 * <pre>
 *   u⁺ = (ρx + ρz) u − ρx ρz u⁻ + q,     q = c (sz Tx u + sx Tz u + f)
 *   Tx u = Dxx u + Vx u + φ[+½] − φ[−½],  φ = (1/sx − 1) (u[+1] − u)
 * </pre>
 *
 * Here c is the medium, V carries any density, and s = 1 + σ/iω is an axis's stretch, applied by the trapezoidal rule
 * (see {@link AxisScheme}). Outside the layers s = ρ = 1 and this is plain leapfrog. The map from f to u is symmetric
 * in space, layers included, so the adjoint is this same step run on time-reversed sources.
 *
 * <p>A field is a sequence of rows. Each runs down the last axis, depth, in whole columns of {@link #COLUMN} cells.
 *
 * @param freeSurface whether the first column holds the mirror image of the field below it instead of a layer
 * @param steps a multiple of the stride. Record n is the field after step n.
 * @param stride q is stored at the first step of each window of this many steps
 * @param resampler from records to trace samples
 */
public record Scheme(List<AxisScheme> axes, boolean freeSurface, int steps, int stride, SparseRows resampler) {
    /** Cells in a column: one cache line, and the widest vector. */
    public static final int COLUMN = 16;

    /** The thickness of each absorbing layer in cells. In depth, a layer is exactly one column. */
    public static final int LAYER = COLUMN;

    /** The widest stencil's reach. */
    public static final int HALO = 4;

    public AxisScheme across() {
        return axes.getFirst();
    }

    public AxisScheme down() {
        return axes.getLast();
    }

    public int depth() {
        return down().size();
    }

    public int rows() {
        return cells() / depth();
    }

    public int cells() {
        int cells = 1;
        for (AxisScheme axis : axes) {
            cells = Math.multiplyExact(cells, axis.size());
        }
        return cells;
    }

    public int columns() {
        return depth() / COLUMN;
    }

    public int radius() {
        return down().stencil().length - 1;
    }

    public boolean hasDensity() {
        return down().potential().length > 0;
    }

    public int windows() {
        return steps / stride;
    }

    public int samples() {
        return resampler.rows();
    }
}
