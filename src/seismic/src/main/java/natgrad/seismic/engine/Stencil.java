package natgrad.seismic.engine;

import natgrad.core.linear.Vectors;

/**
 * A centred second derivative on a unit grid. It is exact for long waves, and for a few wavenumbers spread over the
 * band that its order can carry. Taylor's weights spend all their accuracy at zero: at order 8 and four points per
 * wavelength, their phase velocity is off by 0.3% and this stencil's by 0.01%.
 */
record Stencil(double[] weights) {
    /** The band's edge in radians per cell, for orders 2, 4, 6 and 8. */
    private static final double[] BAND = {0, 0.7, 1.2, 1.6};

    static Stencil ofOrder(int order) {

        // With s = 2 − 2 cos k, the symbol is −s P(s), where the polynomial P interpolates k² / s.
        int radius = order / 2;
        double[] k = Vectors.of(radius, j -> BAND[radius - 1] * Math.sin(Math.PI * j / (order - 1)));
        double[] s = Vectors.of(radius, j -> 2 - 2 * Math.cos(k[j]));
        double[] newton = Vectors.of(radius, j -> j == 0 ? 1 : k[j] * k[j] / s[j]);
        for (int level = 1; level < radius; level++) {
            for (int j = radius - 1; j >= level; j--) {
                newton[j] = (newton[j] - newton[j - 1]) / (s[j] - s[j - level]);
            }
        }
        double[] weights = new double[radius + 1];
        for (int j = radius - 1; j >= 0; j--) {
            weights[0] -= newton[j];
            weights = timesSMinus(weights, j == 0 ? 0 : s[j - 1]);
        }
        return new Stencil(weights);
    }

    private static double[] timesSMinus(double[] half, double root) {
        return Vectors.of(
                half.length,
                d -> (2 - root) * half[d] - half[Math.abs(d - 1)] - (d + 1 < half.length ? half[d + 1] : 0));
    }

    /**
     * The weights times a factor of at most 1, rounded so that they add up to exactly zero in float32, also with another
     * axis's centre weight. Any remainder would act as a mass, and slow the waves that span a thousand cells.
     */
    float[] scaled(double factor) {
        float[] scaled = new float[weights.length];
        double quantum = Math.scalb(1.0, Math.getExponent(factor) - 22);
        scaled[0] = rounded(factor * weights[0], Math.min(0x1p-21, 0x1p10 * quantum));
        double first = -scaled[0] / 2.0;
        for (int d = 2; d < weights.length; d++) {
            scaled[d] = rounded(factor * weights[d], quantum);
            first -= scaled[d];
        }
        scaled[1] = (float) first;
        return scaled;
    }

    private static float rounded(double value, double quantum) {
        return (float) (quantum * Math.rint(value / quantum));
    }

    int radius() {
        return weights.length - 1;
    }

    /** The square of the wavenumber that the stencil sees in a wave of k radians per cell. */
    double symbol(double k) {
        double sum = 0;
        for (int d = 1; d < weights.length; d++) {
            sum += 2 * weights[d] * (1 - Math.cos(k * d));
        }
        return sum;
    }
}
