package natgrad.seismic.engine;

/** sin(πx) / πx under a Kaiser window, which interpolates band-limited samples. */
public record WindowedSinc(double radius, double shape) {
    public double at(double x) {
        if (Math.abs(x) >= radius) {
            return 0;
        }
        double window = bessel(shape * Math.sqrt(1 - x * x / (radius * radius))) / bessel(shape);
        return x == 0 ? 1 : window * Math.sin(Math.PI * x) / (Math.PI * x);
    }

    private static double bessel(double x) {
        double sum = 1;
        double term = 1;
        for (int k = 1; term > 1e-12 * sum; k++) {
            term *= x * x / (4.0 * k * k);
            sum += term;
        }
        return sum;
    }
}
