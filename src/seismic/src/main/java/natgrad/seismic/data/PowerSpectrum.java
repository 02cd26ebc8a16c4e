package natgrad.seismic.data;

import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Gate;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * Power against frequency, from zero.
 *
 * @param spacing in hertz
 */
public record PowerSpectrum(double[] power, double spacing) {
    /** Traces fade over this share of the record, so that their cut ends do not spread over all frequencies. */
    private static final double FADE = 0.4;

    /** Each trace's periodogram. */
    public static List<PowerSpectrum> of(List<float[]> traces, Axis time) {
        int samples = time.size();
        int size = Math.max(2, SpectralFilter.sizeFor(samples) / 2);
        Gate fade = new Gate(1, 0, (1 - FADE) * samples, FADE * samples);
        double[] taper = Vectors.of(samples, fade::at);
        DoubleFFT_1D fft = new DoubleFFT_1D(size);
        return traces.stream()
                .map(trace -> {
                    double[] x = Vectors.of(size, i -> i < samples ? taper[i] * trace[i] : 0);
                    fft.realForward(x);
                    x[1] = 0;
                    return new PowerSpectrum(
                            Vectors.of(size / 2, k -> x[2 * k] * x[2 * k] + x[2 * k + 1] * x[2 * k + 1]),
                            1 / (size * time.spacing()));
                })
                .toList();
    }

    /** At each frequency, the median of the traces' power. */
    public static PowerSpectrum median(List<PowerSpectrum> each) {
        return new PowerSpectrum(
                Vectors.of(
                        each.getFirst().power.length,
                        k -> Vectors.median(Vectors.of(each.size(), trace -> each.get(trace).power[k]))),
                each.getFirst().spacing);
    }

    /** Interpolates linearly, and is level beyond the last frequency. */
    public double at(double frequency) {
        double position = Math.min(frequency / spacing, power.length - 1);
        int below = (int) position;
        return power[below] + (position - below) * (power[Math.min(below + 1, power.length - 1)] - power[below]);
    }

    public double peak() {
        return Vectors.maxAbs(power);
    }

    /** The summed power from one frequency up to another. */
    public double between(double low, double high) {
        return IntStream.range(0, power.length)
                .filter(k -> k * spacing >= low && k * spacing < high)
                .mapToDouble(k -> power[k])
                .sum();
    }

    /** The geometric mean under a triangular window, whose half-width is in hertz. */
    public PowerSpectrum smoothed(double halfWidth) {
        double reach = Math.max(1, halfWidth / spacing);
        double[] logs = Vectors.of(power.length, k -> Math.log(power[k] + Double.MIN_NORMAL));
        return new PowerSpectrum(
                Vectors.of(power.length, k -> {
                    double sum = 0;
                    double weights = 0;
                    for (int j = (int) Math.max(0, Math.ceil(k - reach)); j < Math.min(power.length, k + reach); j++) {
                        sum += (reach - Math.abs(j - k)) * logs[j];
                        weights += reach - Math.abs(j - k);
                    }
                    return Math.exp(sum / weights);
                }),
                spacing);
    }
}
