package natgrad.core.matrix;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dgesdd;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;

import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** The thin factorisation A = U diag(values) Vᵀ, the largest value first. */
public record Svd(Matrix left, double[] values, Matrix rightTransposed) {
    public static Svd of(Matrix a) {
        int size = Math.min(a.rows(), a.columns());
        Svd svd = new Svd(new Matrix(a.rows(), size), new double[size], new Matrix(size, a.columns()));
        Lapack.chooseThreads(a.rows(), a.columns());
        Lapack.check(
                LAPACKE_dgesdd(
                        LAPACK_COL_MAJOR,
                        Lapack.THIN,
                        a.rows(),
                        a.columns(),
                        a.copy().entries,
                        a.rows(),
                        svd.values,
                        svd.left.entries,
                        a.rows(),
                        svd.rightTransposed.entries,
                        size),
                "The SVD");
        return svd;
    }

    /** The values raised to a power, with zero for those below {@code tolerance} times the largest. */
    public double[] powers(double exponent, double tolerance) {
        return Vectors.of(values.length, i -> values[i] > tolerance * values[0] ? Math.pow(values[i], exponent) : 0);
    }

    /** A⁺, without the values below {@code tolerance} times the largest. */
    public LinearOperator pseudoInverse(double tolerance) {
        return left.times(LinearOperator.diagonal(powers(-1, tolerance)))
                .times(rightTransposed)
                .transpose();
    }
}
