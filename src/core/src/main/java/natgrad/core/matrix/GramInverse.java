package natgrad.core.matrix;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dpotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dpotrs_work;
import static org.bytedeco.openblas.global.openblas.LAPACK_COL_MAJOR;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;

import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;

/** (AᵀA + λI)⁻¹ by Cholesky factorisation. */
public final class GramInverse {
    private static final double GROWTH = 8;

    private GramInverse() {}

    /** Rounding can leave AᵀA indefinite, so each diagonal entry also grows by the few ulps that cure that. */
    public static LinearOperator of(Matrix a, double shift) {
        int size = a.columns();
        Matrix gram = new Matrix(size, size);
        Lapack.chooseThreads(a.rows(), size);
        cblas_dsyrk(
                CblasColMajor, CblasLower, CblasTrans, size, a.rows(), 1, a.entries, a.rows(), 0, gram.entries, size);
        for (double share = GROWTH * Lapack.EPSILON; share < Math.sqrt(Lapack.EPSILON); share *= GROWTH) {
            double[] factor = gram.copy().entries;
            for (int i = 0; i < factor.length; i += size + 1) {
                factor[i] += shift + share * factor[i];
            }
            if (LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, Lapack.LOWER, size, factor, size) == 0) {
                return LinearOperator.symmetric(size, b -> {
                    double[] x = b.clone();
                    LAPACKE_dpotrs_work(LAPACK_COL_MAJOR, Lapack.LOWER, size, 1, factor, size, x, size);
                    return x;
                });
            }
        }
        throw new InputException("Cholesky failed: a column of the Jacobian is zero or not finite. Add damping.");
    }
}
