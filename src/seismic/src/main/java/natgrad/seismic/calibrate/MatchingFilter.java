package natgrad.seismic.calibrate;

import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Gate;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.FrequencyResponse;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * The filter that turns the wavelet that was fired in the model into the one that was fired in the field:
 * y[i] = Σ taps[k] x[i + lead − k · stride].
 *
 * @param lead in samples, for a true wavelet that comes earlier than the modelled one
 * @param stride the samples between taps, which need only be as dense as the band requires
 */
record MatchingFilter(double[] taps, int lead, int stride) {
    static final MatchingFilter IDENTITY = new MatchingFilter(new double[] {1}, 0, 1);

    /** When one filter is divided by another, the divisor's power counts as at least this share of its peak. */
    private static final double WATER_LEVEL = 1e-4;

    int lag(int tap) {
        return tap * stride - lead;
    }

    MatchingFilter scaled(double factor) {
        return new MatchingFilter(Vectors.scale(factor, taps), lead, stride);
    }

    float[] apply(float[] trace) {
        float[] result = new float[trace.length];
        for (int tap = 0; tap < taps.length; tap++) {
            int lag = lag(tap);
            float weight = (float) taps[tap];
            for (int i = Math.max(0, lag); i < Math.min(trace.length, trace.length + lag); i++) {
                result[i] += weight * trace[i - lag];
            }
        }
        return result;
    }

    /** The filtered wavelet. It fades in and out, since a step would reach frequencies that the grid cannot carry. */
    Wavelet apply(Wavelet wavelet, Axis time) {
        if (taps.length == 1) {
            return new Wavelet(Vectors.scale(taps[0], wavelet.samples()), wavelet.interval());
        }
        int fraction = (int) Math.ceil(time.spacing() / wavelet.interval() - 1e-9);
        double interval = time.spacing() / fraction;
        double[] source = wavelet.resampled(interval);
        double onset = 0.5 / wavelet.highestFrequency();
        double end = lag(taps.length) * time.spacing() + 2 * wavelet.peakTime();
        Gate fadeIn = new Gate(1, onset, Double.POSITIVE_INFINITY, onset);
        Gate fadeOut = new Gate(1, 0, end, end / 2);
        return new Wavelet(
                Vectors.of((int) Math.ceil(1.5 * end / interval), i -> {
                    double sum = 0;
                    for (int tap = 0; tap < taps.length; tap++) {
                        int at = i - lag(tap) * fraction;
                        sum += at >= 0 && at < source.length ? taps[tap] * source[at] : 0;
                    }
                    return sum * fadeIn.at(i * interval) * fadeOut.at(i * interval);
                }),
                interval);
    }

    /** Turns a gather that was shot with this filter's wavelet into one shot with another's. */
    float[] reshape(float[] gather, Axis time, Wavelet fired, MatchingFilter wanted) {
        int samples = time.size();
        int size = SpectralFilter.sizeFor(samples);
        DoubleFFT_1D fft = new DoubleFFT_1D(size);
        double[] own = spectrum(fft, size);
        double[] other = wanted.spectrum(fft, size);
        double[] band = Vectors.of(size / 2, k -> fired.relativePower(k / (size * time.spacing())));
        double[] power =
                Vectors.of(size / 2, k -> band[k] * (own[2 * k] * own[2 * k] + own[2 * k + 1] * own[2 * k + 1]));
        double floor = WATER_LEVEL * Vectors.maxAbs(power);
        double[] ratio = new double[size];
        for (int k = 2; k < size; k += 2) {
            double scale = band[k / 2] / (power[k / 2] + floor);
            ratio[k] = scale * (other[k] * own[k] + other[k + 1] * own[k + 1]);
            ratio[k + 1] = scale * (other[k + 1] * own[k] - other[k] * own[k + 1]);
        }
        return new FrequencyResponse(ratio).apply(gather, samples);
    }

    private double[] spectrum(DoubleFFT_1D fft, int size) {
        double[] x = new double[size];
        for (int tap = 0; tap < taps.length; tap++) {
            x[Math.floorMod(lag(tap), size)] += taps[tap];
        }
        fft.realForward(x);
        return x;
    }
}
