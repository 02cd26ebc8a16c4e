package natgrad.seismic;

import java.util.Arrays;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import org.jtransforms.fft.DoubleFFT_1D;

/** A source's time function, sampled from time zero. */
public final class Wavelet {
    /** The band ends where the spectrum falls for good below this share of its peak. */
    private static final double BAND_EDGE = 0.01;

    /** A Ricker wavelet is below 0.1% of its peak this many periods before it. */
    private static final double LEAST_DELAY = 1;

    private static final double RICKER_HALF_LENGTH = 1.6;
    private static final int SAMPLES_PER_PERIOD = 12;
    private static final int MOST_SAMPLES = 1 << 20;
    private static final int SPECTRUM_OVERSAMPLING = 16;

    private final double[] samples;
    private final double interval;
    private final double peakFrequency;
    private final double meanFrequency;
    private final double peakAmplitude;
    private final double highestFrequency;

    public Wavelet(double[] samples, double interval) {
        double largest = Vectors.maxAbs(samples);
        if (!(largest > 0) || Double.isInfinite(largest) || !(interval > 0) || samples.length > MOST_SAMPLES) {
            throw new InputException(
                    "A wavelet needs a positive interval and up to %,d finite samples that are not all zero.",
                    MOST_SAMPLES);
        }
        this.samples = samples.clone();
        this.interval = interval;
        int size = SPECTRUM_OVERSAMPLING * Integer.highestOneBit(2 * samples.length);
        double[] spectrum = Arrays.copyOf(Vectors.scale(1 / largest, samples), 2 * size);
        new DoubleFFT_1D(size).realForwardFull(spectrum);
        double[] amplitude = Vectors.of(size / 2 + 1, k -> Math.hypot(spectrum[2 * k], spectrum[2 * k + 1]));
        double peak = Vectors.maxAbs(amplitude);
        int[] band = IntStream.range(0, amplitude.length)
                .filter(k -> amplitude[k] >= BAND_EDGE * peak)
                .toArray();
        this.peakFrequency = Arrays.stream(band)
                        .filter(k -> amplitude[k] == peak)
                        .findFirst()
                        .orElseThrow()
                / (size * interval);
        double[] power = Vectors.multiply(amplitude, amplitude);
        this.meanFrequency = Vectors.dot(power, Vectors.of(power.length, k -> k / (size * interval)))
                / Vectors.sum(power, 0, power.length);
        this.peakAmplitude = peak * largest * interval;
        this.highestFrequency = (band[band.length - 1] + 1) / (size * interval);
    }

    /** (1 − 2a²) exp(−a²), with a = π · frequency · (t − delay). */
    public static Wavelet ricker(double frequency, double delay) {
        if (!(frequency > 0) || Double.isInfinite(frequency)) {
            throw new InputException("A Ricker wavelet needs a positive frequency, not %s.", frequency);
        }
        if (!(delay * frequency >= 0.999 * LEAST_DELAY)) {
            throw new InputException(
                    "A delay of %s s cuts off the start of a %s Hz Ricker wavelet. Use at least %.4g s, or check that the frequency is in hertz.",
                    delay, frequency, LEAST_DELAY / frequency);
        }
        double interval = 1 / (SAMPLES_PER_PERIOD * frequency);
        double count = Math.ceil((delay + RICKER_HALF_LENGTH / frequency) / interval - 1e-6);
        return new Wavelet(
                Vectors.of((int) Math.min(count, MOST_SAMPLES + 1), i -> {
                    double squared = Math.pow(Math.PI * frequency * (i * interval - delay), 2);
                    return (1 - 2 * squared) * Math.exp(-squared);
                }),
                interval);
    }

    public double[] samples() {
        return samples.clone();
    }

    /** The same band-limited signal, sampled at an interval no longer than its own. */
    public double[] resampled(double finer) {
        return Vectors.of((int) Math.ceil(duration() / finer), i -> {
            double position = i * finer / interval;
            double sum = 0;
            for (int j = 0; j < samples.length; j++) {
                double angle = Math.PI * (position - j);
                sum += samples[j] * (Math.abs(angle) < 1e-9 ? 1 : Math.sin(angle) / angle);
            }
            return sum;
        });
    }

    public double interval() {
        return interval;
    }

    public double duration() {
        return samples.length * interval;
    }

    /** The power at a frequency, over that at the peak. */
    public double relativePower(double frequency) {
        double[] spectrum = spectrum(2 * Math.PI * frequency);
        return Math.pow(Math.hypot(spectrum[0], spectrum[1]) / peakAmplitude, 2);
    }

    /** When the wavelet is largest. */
    public double peakTime() {
        return interval
                * IntStream.range(0, samples.length)
                        .reduce((best, i) -> Math.abs(samples[i]) > Math.abs(samples[best]) ? i : best)
                        .orElseThrow();
    }

    public double peakFrequency() {
        return peakFrequency;
    }

    /** The centroid of the power spectrum. */
    public double meanFrequency() {
        return meanFrequency;
    }

    /** Above this frequency the spectrum is under 1% of its peak. */
    public double highestFrequency() {
        return highestFrequency;
    }

    /** ∫ w(t) exp(−iωt) dt, as its real and imaginary parts. It is zero above the Nyquist frequency. */
    public double[] spectrum(double omega) {
        double real = 0;
        double imaginary = 0;
        double cos = Math.cos(omega * interval);
        double sin = Math.sin(omega * interval);
        for (int i = samples.length - 1; i >= 0 && omega * interval < Math.PI; i--) {
            double rotated = real * cos + imaginary * sin;
            imaginary = imaginary * cos - real * sin;
            real = rotated + samples[i] * interval;
        }
        return new double[] {real, imaginary};
    }
}
