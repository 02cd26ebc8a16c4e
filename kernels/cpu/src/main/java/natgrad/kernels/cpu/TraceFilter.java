package natgrad.kernels.cpu;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import natgrad.kernels.SpectralFilter;
import natgrad.kernels.WorkerPool;
import org.jtransforms.fft.FloatFFT_1D;

/** Applies {@link SpectralFilter}s to gathers with JTransforms, two traces to each complex FFT. */
final class TraceFilter {
    private static final int TRACES_PER_TASK = 32;

    private final int samples;
    private final Map<Integer, FloatFFT_1D> ffts = new HashMap<>();

    TraceFilter(int samples) {
        this.samples = samples;
    }

    void apply(SpectralFilter spectralFilter, float[] gather) {
        SpectralFilter.Embedding filter = spectralFilter.smallest();
        FloatFFT_1D fft = ffts.computeIfAbsent(filter.size(), size -> new FloatFFT_1D(size));
        int margin = filter.margin();
        int traces = gather.length / samples;
        WorkerPool.forEach(Math.ceilDiv(traces, TRACES_PER_TASK), task -> {
            float[] spectrum = new float[2 * filter.size()];
            float[] filtered = new float[2 * filter.size()];
            for (int trace = task * TRACES_PER_TASK;
                    trace < Math.min(traces, (task + 1) * TRACES_PER_TASK);
                    trace += 2) {
                int first = trace * samples;
                int second = Math.min(trace + 1, traces - 1) * samples;
                for (int i = -margin; i < samples + margin; i++) {
                    int sample = i < 0 ? -1 - i : Math.min(i, 2 * samples - 1 - i);
                    spectrum[2 * (margin + i)] = gather[first + sample];
                    spectrum[2 * (margin + i) + 1] = gather[second + sample];
                }
                Arrays.fill(spectrum, 2 * (samples + 2 * margin), spectrum.length, 0);
                fft.complexForward(spectrum);
                multiply(filter, spectrum, filtered);
                fft.complexInverse(filtered, false);
                for (int i = 0; i < samples; i++) {
                    gather[second + i] = filtered[2 * (margin + i) + 1];
                    gather[first + i] = filtered[2 * (margin + i)];
                }
            }
        });
    }

    private static void multiply(SpectralFilter.Embedding filter, float[] x, float[] y) {
        float[] a = filter.direct();
        float[] b = filter.mirrored();
        for (int k = 0; k < a.length; k++) {
            int opposite = 2 * (-k & (a.length - 1));
            y[2 * k] = a[k] * x[2 * k] + b[2 * k] * x[opposite] - b[2 * k + 1] * x[opposite + 1];
            y[2 * k + 1] = a[k] * x[2 * k + 1] + b[2 * k] * x[opposite + 1] + b[2 * k + 1] * x[opposite];
        }
    }
}
