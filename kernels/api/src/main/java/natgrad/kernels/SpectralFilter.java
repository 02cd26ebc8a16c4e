package natgrad.kernels;

import java.util.stream.IntStream;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * Multiplies each cosine (DCT-II) mode of a trace by a gain, with FFTs whose size is a power of two whatever the
 * trace's length n. The filter is y[i] = Σ (h[i − j] + h[i + j + 1]) x[j], so with x padded to 2n − 1 or more it is
 * exactly Y(k) = A(k) X(k) + B(k) X(−k). That is linear over the complex numbers, so one FFT serves two real traces.
 *
 * @param full of {@link #sizeFor} the trace, with no margin
 * @param smallest half that size where h is short enough for mirrored margins to stand in for B
 */
public record SpectralFilter(Embedding full, Embedding smallest) {
    /** Taps below this share of the mean gain, or of the lowest mode's, are lost in float32. */
    private static final double NEGLIGIBLE = 1e-9;

    /**
     * The filter in an FFT of one size.
     *
     * @param margin how many samples of its mirror image go on each side of the trace
     * @param direct the real A, divided by the size so that the inverse FFT need not scale
     * @param mirrored B likewise, with real and imaginary parts interleaved
     */
    public record Embedding(int margin, float[] direct, float[] mirrored) {
        public int size() {
            return direct.length;
        }
    }

    public static int sizeFor(int samples) {
        return Math.max(2, Integer.highestOneBit(2 * samples - 1) << 1);
    }

    public static SpectralFilter of(double[] gains) {
        int n = gains.length;
        double[] spectrum = new double[4 * n];
        for (int k = 0; k < n; k++) {
            spectrum[2 * k] = gains[k];
            spectrum[2 * ((2 * n - k) % (2 * n))] = gains[k];
        }
        new DoubleFFT_1D(2L * n).complexInverse(spectrum, true);
        double[] h = IntStream.range(0, 2 * n).mapToDouble(i -> spectrum[2 * i]).toArray();
        // The mode at n is no part of the transform, so its gain is free. The one that continues the rest shortens h.
        for (int i = 0; i < h.length; i++) {
            h[i] -= (n - i) % 2 == 0 ? spectrum[2 * n] : -spectrum[2 * n];
        }
        int size = sizeFor(n);
        Embedding full = embed(h, n - 1, 2 * n - 1, 0, size);
        double negligible = NEGLIGIBLE * Math.min(h[0], gains[0]);
        int reach = IntStream.rangeClosed(1, n)
                .filter(lag -> Math.abs(h[lag]) > negligible)
                .max()
                .orElse(0);
        return new SpectralFilter(
                full, reach > 0 && n + 2 * reach <= size / 2 ? embed(h, reach, 0, reach, size / 2) : full);
    }

    private static Embedding embed(double[] h, int longestLag, int sums, int margin, int size) {
        double[] toeplitz = new double[2 * size];
        double[] hankel = new double[2 * size];
        for (int lag = 0; lag <= longestLag; lag++) {
            toeplitz[2 * lag] = h[lag];
            toeplitz[2 * ((size - lag) % size)] = h[lag];
        }
        for (int sum = 0; sum < sums; sum++) {
            hankel[2 * sum] = h[sum + 1];
        }
        DoubleFFT_1D fft = new DoubleFFT_1D(size);
        fft.complexForward(toeplitz);
        fft.complexForward(hankel);
        Embedding embedding = new Embedding(margin, new float[size], new float[2 * size]);
        for (int k = 0; k < size; k++) {
            embedding.direct[k] = (float) (toeplitz[2 * k] / size);
            embedding.mirrored[2 * k] = (float) (hankel[2 * k] / size);
            embedding.mirrored[2 * k + 1] = (float) (hankel[2 * k + 1] / size);
        }
        return embedding;
    }
}
