package natgrad.kernels;

import java.util.List;

/**
 * The discrete wave equation that every backend advances, on a grid that includes its absorbing layers:
 *
 * <pre>
 *   u⁺ = α u − β u⁻ − γ Σu + q,           q = c (sy sz Tx u + sx sz Ty u + sx sy Tz u + f)
 *   Tx u = Dxx u + Vx u + φ[+½] − φ[−½],  φ = (1/sx − 1) (u[+1] − u)
 *   β = ρx ρy ρz,   α = ρx ρy + ρy ρz + ρz ρx − β,   γ = (1 − ρx) (1 − ρy) (1 − ρz)
 * </pre>
 *
 * Here c is the medium, V carries any density, Σu sums the field up to the present step, and s = 1 + σ/iω is an axis's
 * stretch, applied by the trapezoidal rule (see {@link AxisScheme}). Outside the layers, and along an axis that the
 * grid lacks, s = ρ = 1. Where that holds for all axes this is plain leapfrog. The map from f to u is symmetric in
 * space, layers included, so the adjoint is this same step run on time-reversed sources.
 *
 * <p>A field is a sequence of slabs, of which a 2-D grid has one. A slab is a sequence of rows. A row runs down the last
 * axis, depth, in whole columns of {@link #COLUMN} cells.
 *
 * @param freeSurface whether the top layer is left out. Its lowest cells then hold the mirror image of the field.
 * @param steps a multiple of the stride. Record n is the field after step n.
 * @param stride q is stored at the first step of each window of this many steps
 * @param resampler from records to trace samples
 */
public record Scheme(List<AxisScheme> axes, boolean freeSurface, int steps, int stride, SparseRows resampler) {
    /** Cells in a column: one cache line, and the widest vector. */
    public static final int COLUMN = 16;

    /** The widest stencil's reach. */
    public static final int HALO = 4;

    public boolean isVolume() {
        return axes.size() == 3;
    }

    /** From slab to slab. Only a volume has this axis. */
    public AxisScheme along() {
        return axes.get(axes.size() - 3);
    }

    /** From row to row. */
    public AxisScheme across() {
        return axes.get(axes.size() - 2);
    }

    public AxisScheme down() {
        return axes.getLast();
    }

    public int slabs() {
        return isVolume() ? along().size() : 1;
    }

    /** The rows of one slab. */
    public int rows() {
        return across().size();
    }

    public int depth() {
        return down().size();
    }

    public int cells() {
        return slabs() * rows() * depth();
    }

    public int columns() {
        return depth() / COLUMN;
    }

    /** The columns above a free surface, which no step advances. */
    public int idleColumns() {
        return freeSurface ? down().layer() / COLUMN : 0;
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
