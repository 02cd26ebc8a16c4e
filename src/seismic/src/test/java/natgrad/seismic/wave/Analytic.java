package natgrad.seismic.wave;

import java.util.Arrays;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Spread;
import natgrad.seismic.Wavelet;

/** The exact 2-D response to a Ricker wavelet in a uniform medium: (1/2π) ∫ w(t − (r/v) cosh θ) dθ. */
public record Analytic(double velocity, double frequency, double delay) {
    public double[] trace(double distance, Axis time) {
        double step = 0.002;
        return Vectors.of(time.size(), sample -> {
            double sum = 0;
            for (double theta = step / 2;
                    distance / velocity * Math.cosh(theta) < time.position(sample) + delay;
                    theta += step) {
                double a =
                        Math.PI * frequency * (time.position(sample) - distance / velocity * Math.cosh(theta) - delay);
                sum += (1 - 2 * a * a) * Math.exp(-a * a);
            }
            return sum * step / (2 * Math.PI);
        });
    }

    /** The gather of a source at any point. */
    double[] gather(double x, double z, Spread receivers, Axis time) {
        return receivers.positions().stream()
                .flatMapToDouble(at -> Arrays.stream(trace(Math.hypot(at[0] - x, at[1] - z), time)))
                .toArray();
    }

    Wavelet wavelet() {
        return Wavelet.ricker(frequency, delay);
    }
}
