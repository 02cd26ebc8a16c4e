package natgrad.pinn;

/** In-place arithmetic on one value per point, in loops simple enough for the JIT to vectorise. */
final class Rows {
    private Rows() {}

    static void addScaled(double[] sum, double factor, double[] x) {
        for (int p = 0; p < sum.length; p++) {
            sum[p] += factor * x[p];
        }
    }

    static void addProduct(double[] sum, double[] x, double[] y) {
        for (int p = 0; p < sum.length; p++) {
            sum[p] += x[p] * y[p];
        }
    }

    static void multiply(double[] product, double[] x) {
        for (int p = 0; p < product.length; p++) {
            product[p] *= x[p];
        }
    }
}
