package natgrad.seismic.engine;

import java.util.Arrays;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Spread;
import natgrad.seismic.Wavelet;

/**
 * The exact response to a Ricker wavelet in a uniform medium: (1/2π) ∫ w(t − (r/v) cosh θ) dθ in 2-D, and
 * w(t − r/v) / 4πr in 3-D.
 */
public record Analytic(double velocity, double frequency, double delay) {
    public double[] trace(double distance, Axis time) {
        double step = 0.002;
        return Vectors.of(time.size(), sample -> {
            double sum = 0;
            for (double theta = step / 2;
                    distance / velocity * Math.cosh(theta) < time.position(sample) + delay;
                    theta += step) {
                sum += ricker(time.position(sample) - distance / velocity * Math.cosh(theta));
            }
            return sum * step / (2 * Math.PI);
        });
    }

    private double ricker(double time) {
        double a = Math.PI * frequency * (time - delay);
        return (1 - 2 * a * a) * Math.exp(-a * a);
    }

    /** The gather of a source at any point, in as many dimensions as that has. */
    double[] gather(double[] source, Spread receivers, Axis time) {
        return receivers.positions().stream()
                .mapToDouble(at -> Vectors.norm(Vectors.subtract(at, source)))
                .flatMap(r -> Arrays.stream(
                        source.length == 2
                                ? trace(r, time)
                                : Vectors.of(
                                        time.size(), i -> ricker(time.position(i) - r / velocity) / (4 * Math.PI * r))))
                .toArray();
    }

    Wavelet wavelet() {
        return Wavelet.ricker(frequency, delay);
    }
}
