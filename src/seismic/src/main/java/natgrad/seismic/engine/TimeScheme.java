package natgrad.seismic.engine;

import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.kernels.SparseRows;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;

/**
 * The scheme in time. Leapfrog at frequency ω̃ gives exactly the true wave of frequency ω = (2/Δt) sin(ω̃Δt/2). So the
 * wavelet is warped from ω to ω̃ on the way in and the traces back on the way out, and the step adds no dispersion.
 *
 * <p>The way out also low-passes just above the wavelet's band. The background is stored at twice that cutoff, and
 * the filter removes the images that a Born source injected at that rate would leave in the traces.
 */
final class TimeScheme {
    /** The cutoff and the stop band's edge, as multiples of the wavelet's highest frequency. */
    private static final double CUTOFF = 1.4;

    private static final double STOP = 2 * CUTOFF - 1;

    /** With this cutoff, flat to 0.1% across the band and down by 60 dB past the stop edge. */
    private static final WindowedSinc LOW_PASS = new WindowedSinc(7, 6.1);

    /** The most that ωΔt/2 may be at the stop edge, since the warp is singular at 1. */
    private static final double LARGEST_HALF_ANGLE = 0.55;

    /** A Ricker wavelet's spectrum is down to 1e-5 at this multiple of its highest frequency. */
    private static final double WIDEST_BAND = 1.4;

    private static final int MOST_STEPS = 1 << 20;

    final double step;
    final int stride;
    final int steps;

    /** Waves at the stop edge outrun the true ones by the inverse of this. */
    final double warp;

    private final Wavelet wavelet;
    private final Axis time;
    private final double cutoff;
    private final double stop;
    private final double halfLength;

    /** With nothing stored there are no images, and the filter passes more of the wavelet's tail. */
    TimeScheme(Wavelet wavelet, Axis time, double step, int stride, boolean storing) {
        double band = wavelet.highestFrequency() * (storing ? 1 : Math.min(WIDEST_BAND, accuracyLimit(wavelet) / step));
        this.wavelet = wavelet;
        this.time = time;
        this.step = step;
        this.stride = stride;
        this.cutoff = CUTOFF * band;
        this.stop = 2 * Math.PI * STOP * band;
        this.halfLength = LOW_PASS.radius() / (2 * cutoff);
        this.warp = Math.sqrt(1 - Math.pow(stop * step / 2, 2));
        double windows = Math.max(1, Math.ceil((time.last() + halfLength) / (step * stride)));
        if (windows * stride > MOST_STEPS) {
            throw new InputException(
                    "Recording until %s s takes %,.0f steps of %.3g s; the limit is %,d. Are the times in seconds?",
                    time.last(), windows * stride, step, MOST_STEPS);
        }
        this.steps = (int) (windows * stride);
    }

    /** The last steps, which only the outer half of the last sample's filter sees. */
    int faintSteps() {
        return (int) (steps - (time.last() + halfLength / 2) / step);
    }

    /** The longest step at which the warp still covers the wavelet's band. */
    static double accuracyLimit(Wavelet wavelet) {
        return LARGEST_HALF_ANGLE / (Math.PI * STOP * wavelet.highestFrequency());
    }

    /** The longest stride whose images of the band all fall in the stop band. */
    static int longestStride(Wavelet wavelet, double step) {
        double band = 2 * Math.PI * wavelet.highestFrequency();
        return (int) (2 * Math.PI / (step * (warped(band, step) + warped(STOP * band, step))));
    }

    private static double warped(double omega, double step) {
        return 2 / step * Math.asin(omega * step / 2);
    }

    /** Midpoints up to the stop edge, close enough that a signal of this length does not wrap. */
    private double[] frequencies(double length) {
        int count = (int) Math.ceil(stop * length / (2 * Math.PI));
        return Vectors.of(count, k -> (k + 0.5) * stop / count);
    }

    /** The low-pass filter's response at each frequency. */
    private double[] response(double[] omega) {
        double spacing = 0.5;
        double[] taps = Vectors.of(
                (int) (LOW_PASS.radius() / spacing), i -> (i == 0 ? 1 : 2) * spacing * LOW_PASS.at(i * spacing));
        return Vectors.of(omega.length, k -> {
            double sum = 0;
            for (int i = 0; i < taps.length; i++) {
                sum += taps[i] * Math.cos(omega[k] * i * spacing / (2 * cutoff));
            }
            return sum;
        });
    }

    /** The warped wavelet at each step, until it ends. */
    double[] signal() {
        double length = wavelet.duration() + halfLength;
        double[] omega = frequencies(2 * length);
        double[] response = response(omega);
        double[] signal = new double[(int) Math.min(steps, Math.ceil(length / step))];
        for (int k = 0; k < omega.length; k++) {
            double[] spectrum = wavelet.spectrum(omega[k]);
            double angle = warped(omega[k], step) * step;
            double weight = response[k] * stop / (Math.PI * omega.length) / Math.cos(angle / 2);
            addCosine(
                    signal, weight * Math.hypot(spectrum[0], spectrum[1]), Math.atan2(spectrum[1], spectrum[0]), angle);
        }
        return signal;
    }

    /** The map from records to samples. Record n is the field at step n + 1. */
    SparseRows resampler() {
        int[] first = new int[time.size()];
        int[] start = new int[time.size() + 1];
        for (int j = 0; j < time.size(); j++) {
            double t = time.position(j);
            first[j] = Math.clamp((long) ((Math.min(t, t * warp) - halfLength) / step), 0, steps);
            int end = Math.clamp((long) ((t + halfLength) / step), first[j], steps);
            if ((long) start[j] + end - first[j] > Survey.LARGEST_GATHER / 8) {
                throw new InputException(
                        "%,d samples over %,d time steps are too many. Sample more coarsely.", time.size(), steps);
            }
            start[j + 1] = start[j] + end - first[j];
        }
        double[] omega = frequencies(2 * (2 * halfLength + Math.abs(time.last()) * (1 - warp)));
        double[] response = response(omega);
        double[] angle = Vectors.of(omega.length, k -> warped(omega[k], step) * step);
        SparseRows matrix = new SparseRows(steps, start, new int[start[time.size()]], new float[start[time.size()]]);
        WorkerPool.forEach(time.size(), j -> {
            double[] row = new double[start[j + 1] - start[j]];
            for (int k = 0; k < omega.length; k++) {
                double weight = response[k] * step * stop / (Math.PI * omega.length);
                addCosine(row, weight, (first[j] + 1) * angle[k] - omega[k] * time.position(j), angle[k]);
            }
            for (int i = 0; i < row.length; i++) {
                matrix.index()[start[j] + i] = first[j] + i;
                matrix.value()[start[j] + i] = (float) row[i];
            }
        });
        return matrix;
    }

    /** sum[i] += amplitude · cos(phase + i · angle), by Chebyshev's recurrence. */
    private static void addCosine(double[] sum, double amplitude, double phase, double angle) {
        double twiceCosine = 2 * Math.cos(angle);
        double previous = amplitude * Math.cos(phase - angle);
        double current = amplitude * Math.cos(phase);
        for (int i = 0; i < sum.length; i++) {
            sum[i] += current;
            double next = twiceCosine * current - previous;
            previous = current;
            current = next;
        }
    }
}
