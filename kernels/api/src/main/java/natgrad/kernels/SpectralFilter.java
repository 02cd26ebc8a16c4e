package natgrad.kernels;

import org.jtransforms.fft.DoubleFFT_1D;

/**
 * Multiplies each cosine (DCT-II) mode of a trace by a gain, with FFTs whose size is a power of two whatever the
 * trace's length n. The filter is y[i] = Σ (h[i − j] + h[i + j + 1]) x[j], so with x padded to 2n − 1 or more it is
 * exactly Y(k) = A(k) X(k) + B(k) X(−k). That is linear over the complex numbers, so one FFT serves two real traces.
 *
 * @param direct the real A, divided by the size so that the inverse FFT need not scale
 * @param mirrored B likewise, with real and imaginary parts interleaved
 */
public record SpectralFilter(float[] direct, float[] mirrored) {
    public static int sizeFor(int samples) {
        return Math.max(2, Integer.highestOneBit(2 * samples - 1) << 1);
    }

    public static SpectralFilter of(double[] gains) {
        int n = gains.length;
        double[] h = new double[4 * n];
        for (int k = 0; k < n; k++) {
            h[2 * k] = gains[k];
            h[2 * ((2 * n - k) % (2 * n))] = gains[k];
        }
        new DoubleFFT_1D(2L * n).complexInverse(h, true);
        int size = sizeFor(n);
        double[] toeplitz = new double[2 * size];
        double[] hankel = new double[2 * size];
        for (int lag = 0; lag < n; lag++) {
            toeplitz[2 * lag] = h[2 * lag];
            toeplitz[2 * ((size - lag) % size)] = h[2 * lag];
        }
        for (int sum = 0; sum < 2 * n - 1; sum++) {
            hankel[2 * sum] = h[2 * (sum + 1)];
        }
        DoubleFFT_1D fft = new DoubleFFT_1D(size);
        fft.complexForward(toeplitz);
        fft.complexForward(hankel);
        SpectralFilter filter = new SpectralFilter(new float[size], new float[2 * size]);
        for (int k = 0; k < size; k++) {
            filter.direct[k] = (float) (toeplitz[2 * k] / size);
            filter.mirrored[2 * k] = (float) (hankel[2 * k] / size);
            filter.mirrored[2 * k + 1] = (float) (hankel[2 * k + 1] / size);
        }
        return filter;
    }

    public int size() {
        return direct.length;
    }
}
