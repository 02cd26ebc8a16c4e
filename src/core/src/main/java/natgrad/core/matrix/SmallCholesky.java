package natgrad.core.matrix;

/** Solves positive definite systems so small that loading LAPACK would take longer than they do. */
public final class SmallCholesky {
    private SmallCholesky() {}

    /** The x of (A + shift · I) x = b, for a symmetric positive semidefinite A that is given row after row. */
    public static double[] solve(double[] a, double shift, double[] b) {
        int n = b.length;
        double[] lower = new double[n * n];
        double[] x = b.clone();
        for (int row = 0; row < n; row++) {
            for (int column = 0; column <= row; column++) {
                double sum = a[row * n + column];
                for (int k = 0; k < column; k++) {
                    sum -= lower[row * n + k] * lower[column * n + k];
                }
                if (column < row) {
                    lower[row * n + column] = sum / lower[column * n + column];
                    x[row] -= lower[row * n + column] * x[column];
                } else {
                    lower[row * n + row] = Math.sqrt(Math.max(sum + shift, shift));
                }
            }
            x[row] /= lower[row * n + row];
        }
        for (int row = n - 1; row >= 0; row--) {
            for (int k = row + 1; k < n; k++) {
                x[row] -= lower[k * n + row] * x[k];
            }
            x[row] /= lower[row * n + row];
        }
        return x;
    }
}
