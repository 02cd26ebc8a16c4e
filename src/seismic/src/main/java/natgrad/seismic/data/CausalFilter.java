package natgrad.seismic.data;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Floats;
import natgrad.seismic.Wavelet;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * The minimum-phase filter with a given gain. It is causal, so filtering a finite record is exact, and filtering the
 * data is the same as firing the filtered wavelet. Whitening and bands therefore cost nothing once a stage has begun.
 */
public final class CausalFilter {
    /** The cepstrum is computed on a grid this much longer than the record, so that it does not wrap. */
    private static final int OVERSAMPLING = 8;

    /** A gain below this share of the peak counts as this, since the cepstrum takes its logarithm. */
    private static final double LEAST_GAIN = 1e-9;

    private final double interval;
    private final double[] taps;
    private final DoubleFFT_1D fft;
    private final double[] spectrum;

    /** For records of this many samples. The gain is a function of frequency. */
    private CausalFilter(DoubleUnaryOperator gain, double interval, int samples) {
        this.interval = interval;
        this.taps = minimumPhase(gain, interval, samples);
        int size = SpectralFilter.sizeFor(samples);
        this.fft = new DoubleFFT_1D(size);
        this.spectrum = Arrays.copyOf(taps, 2 * size);
        fft.realForwardFull(spectrum);
    }

    /** For a survey's records. The filter runs half as long again, so that a filtered wavelet can fade past their end. */
    public static CausalFilter forRecord(DoubleUnaryOperator gain, Axis time) {
        return new CausalFilter(gain, time.spacing(), (int)
                Math.ceil(1.5 * Math.max(time.size(), time.last() / time.spacing() + 1)));
    }

    private static double[] minimumPhase(DoubleUnaryOperator gain, double interval, int samples) {
        int size = OVERSAMPLING * SpectralFilter.sizeFor(samples);
        double[] gains = Vectors.of(size / 2 + 1, k -> gain.applyAsDouble(k / (size * interval)));
        double floor = LEAST_GAIN * Vectors.maxAbs(gains);
        double[] x = Vectors.of(2 * size, i -> i % 2 == 0 ? Math.log(gains[Math.min(i / 2, size - i / 2)] + floor) : 0);
        DoubleFFT_1D fft = new DoubleFFT_1D(size);
        fft.complexInverse(x, true);
        for (int i = 2; i < size; i++) {
            x[i] *= 2;
            x[2 * size + 1 - i] = 0;
        }
        fft.complexForward(x);
        for (int k = 0; k < size; k++) {
            double magnitude = Math.exp(x[2 * k]);
            x[2 * k] = magnitude * Math.cos(x[2 * k + 1]);
            x[2 * k + 1] = magnitude * Math.sin(x[2 * k + 1]);
        }
        fft.complexInverse(x, true);
        return Vectors.of(samples, i -> x[2 * i]);
    }

    /** The filtered wavelet, sampled at a whole fraction of the filter's interval, no coarser than it was. */
    public Wavelet apply(Wavelet wavelet) {
        int fraction = (int) Math.ceil(interval / wavelet.interval() - 1e-9);
        double[] source = wavelet.resampled(interval / fraction);
        double[] filtered = new double[taps.length * fraction];
        for (int tap = 0; tap < taps.length; tap++) {
            for (int i = 0; i < source.length && tap * fraction + i < filtered.length; i++) {
                filtered[tap * fraction + i] += taps[tap] * source[i];
            }
        }
        // The last quarter lies past the record, and fades so that the cut adds no high frequencies.
        return new Wavelet(
                Vectors.of(
                        filtered.length,
                        i -> filtered[i]
                                * Math.pow(Math.sin(Math.PI * Math.min(0.5, 2 - 2.0 * i / filtered.length)), 2)),
                interval / fraction);
    }

    /** The transpose of the filter, which is the filter in reversed time. */
    public float[] applyTranspose(float[] gather, int samples) {
        return reversed(apply(reversed(gather), samples, 1));
    }

    private static float[] reversed(float[] gather) {
        return Floats.of(gather.length, i -> gather[gather.length - 1 - i]);
    }

    /** The filtered gather, with only every {@code decimation}-th sample kept. Two traces share each FFT. */
    public float[] apply(float[] gather, int samples, int decimation) {
        int traces = gather.length / samples;
        int kept = Math.ceilDiv(samples, decimation);
        float[] result = new float[traces * kept];
        double[] x = new double[spectrum.length];
        for (int first = 0; first < traces; first += 2) {
            int second = Math.min(first + 1, traces - 1);
            Arrays.fill(x, 0);
            for (int i = 0; i < samples; i++) {
                x[2 * i] = gather[first * samples + i];
                x[2 * i + 1] = gather[second * samples + i];
            }
            fft.complexForward(x);
            for (int k = 0; k < x.length; k += 2) {
                double real = x[k] * spectrum[k] - x[k + 1] * spectrum[k + 1];
                x[k + 1] = x[k] * spectrum[k + 1] + x[k + 1] * spectrum[k];
                x[k] = real;
            }
            fft.complexInverse(x, true);
            for (int i = 0; i < kept; i++) {
                result[first * kept + i] = (float) x[2 * i * decimation];
                result[second * kept + i] = (float) x[2 * i * decimation + 1];
            }
        }
        return result;
    }
}
