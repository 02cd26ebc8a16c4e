package natgrad.core.matrix;

import natgrad.core.InputException;
import org.bytedeco.openblas.global.openblas_nolapack;

/** What the factorisations share: LAPACK's flags, threads and status codes. */
final class Lapack {
    static final double EPSILON = Math.ulp(1.0);
    static final byte LEFT = 'L';
    static final byte LOWER = 'L';
    static final byte UPPER = 'U';
    static final byte PLAIN = 'N';
    static final byte TRANSPOSED = 'T';
    static final byte THIN = 'S';

    private static final int ALL_THREADS = openblas_nolapack.blas_get_num_threads();
    private static final double LEAST_SHARED_WORK = 1e9;

    private Lapack() {}

    /** OpenBLAS's threads spin after each call and starve Java's, which costs a small factorisation more than it gains. */
    static void chooseThreads(int rows, int columns) {
        double work = (double) rows * columns * Math.min(rows, columns);
        openblas_nolapack.blas_set_num_threads(work < LEAST_SHARED_WORK ? 1 : ALL_THREADS);
    }

    /** Sizes are checked before each call, so only the entries can be at fault. */
    static void check(int status, String factorisation) {
        if (status != 0) {
            throw new InputException(
                    "%s failed with LAPACK status %d. Check that the Jacobian and the state are finite.",
                    factorisation, status);
        }
    }
}
