package natgrad.core.matrix;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dpbtrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dpbtrs_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.TreeMap;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** A symmetric matrix assembled entry by entry and stored by its non-zero diagonals, as suits a stencil on a grid. */
public final class SymmetricSparse implements LinearOperator {
    private static final long MOST_BAND_ENTRIES = Integer.MAX_VALUE / Double.BYTES;

    private final int size;
    private final TreeMap<Integer, double[]> diagonals = new TreeMap<>();

    public SymmetricSparse(int size) {
        this.size = size;
        diagonalAt(0);
    }

    /** Adds to the entry (i, j), and so to its mirror image. */
    public void add(int i, int j, double value) {
        diagonalAt(Math.abs(i - j))[Math.min(i, j)] += value;
    }

    /** Adds conductance · (x[i] − x[j])² to the quadratic form. */
    public void connect(int i, int j, double conductance) {
        add(i, i, conductance);
        add(j, j, conductance);
        add(i, j, -conductance);
    }

    public double[] diagonal() {
        return diagonalAt(0).clone();
    }

    /** The size of the factor behind {@link #inverse}. */
    public long bandEntries() {
        return (diagonals.lastKey() + 1L) * size;
    }

    /** The inverse of a positive definite matrix, by banded Cholesky factorisation. The band may take up to 2 GiB. */
    public LinearOperator inverse() {
        if (bandEntries() > MOST_BAND_ENTRIES) {
            throw new InputException(
                    "A band of %d entries exceeds the limit of %d. Number the shortest axis fastest, or use CG.",
                    bandEntries(), MOST_BAND_ENTRIES);
        }
        int width = diagonals.lastKey();
        // Off the heap, or each solve would copy the factor.
        DoubleBuffer band = ByteBuffer.allocateDirect((int) bandEntries() * Double.BYTES)
                .order(ByteOrder.nativeOrder())
                .asDoubleBuffer();
        diagonals.forEach((offset, entries) -> {
            for (int i = 0; i < entries.length; i++) {
                band.put(i * (width + 1) + offset, entries[i]);
            }
        });
        // The band is factored in many small square blocks, and threads would meet after each.
        Lapack.chooseThreads(width, width);
        int failed = LAPACKE_dpbtrf_work(LAPACK_COL_MAJOR, Lapack.LOWER, size, width, band, width + 1);
        if (failed != 0) {
            throw new InputException(
                    "The matrix is not positive definite at row %d. If it is weighted by a state that nearly"
                            + " vanishes there, add a small constant to that state.",
                    failed - 1);
        }
        return LinearOperator.symmetric(size, b -> {
            double[] x = b.clone();
            LAPACKE_dpbtrs_work(
                    LAPACK_COL_MAJOR, Lapack.LOWER, size, width, 1, band, width + 1, DoubleBuffer.wrap(x), size);
            return x;
        });
    }

    @Override
    public int rows() {
        return size;
    }

    @Override
    public int columns() {
        return size;
    }

    @Override
    public double[] apply(double[] x) {
        double[] result = Vectors.multiply(diagonalAt(0), x);
        diagonals.tailMap(1).forEach((offset, entries) -> {
            for (int i = 0, j = offset; j < size; i++, j++) {
                result[i] += entries[i] * x[j];
                result[j] += entries[i] * x[i];
            }
        });
        return result;
    }

    @Override
    public double[] applyTranspose(double[] y) {
        return apply(y);
    }

    private double[] diagonalAt(int offset) {
        return diagonals.computeIfAbsent(offset, _ -> new double[size - offset]);
    }
}
