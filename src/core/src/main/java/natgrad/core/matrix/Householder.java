package natgrad.core.matrix;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqp3;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dgeqrf;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dormqr_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dtrtrs_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import java.util.Arrays;
import java.util.stream.IntStream;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** The thin factorisation A = QR, with Q kept as reflections. */
public final class Householder {
    private final Matrix factors;
    private final double[] scalars;

    private Householder(Matrix a) {
        Lapack.chooseThreads(a.rows(), a.columns());
        this.factors = a.copy();
        this.scalars = new double[Math.min(a.rows(), a.columns())];
    }

    public static Householder of(Matrix a) {
        Householder qr = new Householder(a);
        Lapack.check(
                LAPACKE_dgeqrf(LAPACK_COL_MAJOR, a.rows(), a.columns(), qr.factors.entries, a.rows(), qr.scalars),
                "QR");
        return qr;
    }

    /**
     * A⁺ by QR with column pivoting, which drops the pivots below {@code tolerance} times the first. A second QR, of
     * the rows that are left, makes its solutions those of minimum norm.
     */
    public static LinearOperator pivotedPseudoInverse(Matrix a, double tolerance) {
        Householder qr = new Householder(a);
        int[] pivots = new int[a.columns()];
        Lapack.check(
                LAPACKE_dgeqp3(
                        LAPACK_COL_MAJOR, a.rows(), a.columns(), qr.factors.entries, a.rows(), pivots, qr.scalars),
                "Pivoted QR");
        int rank = (int) IntStream.range(0, qr.scalars.length)
                .takeWhile(i -> Math.abs(qr.r(i, i)) > tolerance * Math.abs(qr.r(0, 0)))
                .count();
        if (rank == 0) {
            return new Matrix(a.columns(), a.rows());
        }
        int[] places = new int[pivots.length];
        for (int place = 0; place < pivots.length; place++) {
            places[pivots[place] - 1] = place;
        }
        Matrix keptRows = Matrix.of(a.columns(), rank, (column, row) -> qr.r(row, places[column]));
        return of(keptRows).pseudoInverse().transpose().times(qr.basis(rank).transpose());
    }

    /** Q. */
    public LinearOperator basis() {
        return basis(scalars.length);
    }

    /** R. */
    public Matrix triangle() {
        return Matrix.of(scalars.length, factors.columns(), this::r);
    }

    /** Whether no column is a combination of those before it, to rounding and whatever their units. */
    public boolean hasIndependentColumns() {
        return scalars.length == factors.columns()
                && IntStream.range(0, scalars.length)
                        .allMatch(j -> Math.abs(r(j, j))
                                > factors.rows() * Lapack.EPSILON * Vectors.norm(Vectors.of(j + 1, i -> r(i, j))));
    }

    /** A⁺ = R⁻¹Qᵀ, for independent columns. */
    public LinearOperator pseudoInverse() {
        int size = factors.columns();
        return LinearOperator.of(size, size, b -> substitute(Lapack.PLAIN, b), b -> substitute(Lapack.TRANSPOSED, b))
                .times(basis().transpose());
    }

    private double r(int row, int column) {
        return row <= column ? factors.get(row, column) : 0;
    }

    private LinearOperator basis(int columns) {
        return LinearOperator.of(
                factors.rows(),
                columns,
                x -> reflect(Lapack.PLAIN, x),
                y -> Arrays.copyOf(reflect(Lapack.TRANSPOSED, y), columns));
    }

    private double[] reflect(byte transposition, double[] x) {
        int rows = factors.rows();
        double[] result = Arrays.copyOf(x, rows);
        Lapack.check(
                LAPACKE_dormqr_work(
                        LAPACK_COL_MAJOR,
                        Lapack.LEFT,
                        transposition,
                        rows,
                        1,
                        scalars.length,
                        factors.entries,
                        rows,
                        scalars,
                        result,
                        rows,
                        new double[1],
                        1),
                "QR");
        return result;
    }

    private double[] substitute(byte transposition, double[] b) {
        double[] x = b.clone();
        Lapack.check(
                LAPACKE_dtrtrs_work(
                        LAPACK_COL_MAJOR,
                        Lapack.UPPER,
                        transposition,
                        Lapack.PLAIN,
                        x.length,
                        1,
                        factors.entries,
                        factors.rows(),
                        x,
                        x.length),
                "QR");
        return x;
    }
}
