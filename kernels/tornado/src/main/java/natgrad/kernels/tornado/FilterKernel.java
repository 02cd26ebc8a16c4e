package natgrad.kernels.tornado;

import java.util.stream.IntStream;
import natgrad.kernels.SpectralFilter;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/**
 * A {@link SpectralFilter} on any OpenCL device. One work group takes two traces as one complex signal, and runs a
 * radix-2 FFT in place in global memory, so that local memory sets no limit on the length. Decimation in frequency
 * leaves the spectrum in bit-reversed order and decimation in time takes it so, so nothing is ever permuted.
 */
final class FilterKernel {
    private FilterKernel() {}

    /** exp(−2πik / size) for the first half of the circle, interleaved. */
    static float[] twiddles(int size) {
        float[] twiddles = new float[size];
        for (int k = 0; k < size / 2; k++) {
            twiddles[2 * k] = (float) Math.cos(2 * Math.PI * k / size);
            twiddles[2 * k + 1] = (float) -Math.sin(2 * Math.PI * k / size);
        }
        return twiddles;
    }

    /** For each position in the bit-reversed spectrum, that of the opposite frequency. */
    static int[] opposites(int size) {
        return IntStream.range(0, size)
                .map(i -> reverse(-reverse(i, size) & (size - 1), size))
                .toArray();
    }

    /** A, then B's two parts, for each position in the bit-reversed spectrum. */
    static float[] gains(SpectralFilter.Embedding filter) {
        float[] gains = new float[3 * filter.size()];
        for (int i = 0; i < filter.size(); i++) {
            int k = reverse(i, filter.size());
            gains[3 * i] = filter.direct()[k];
            gains[3 * i + 1] = filter.mirrored()[2 * k];
            gains[3 * i + 2] = filter.mirrored()[2 * k + 1];
        }
        return gains;
    }

    private static int reverse(int index, int size) {
        return Integer.reverse(index) >>> (Integer.numberOfLeadingZeros(size) + 1);
    }

    static void filterTraces(
            KernelContext context,
            IntArray control,
            FloatArray traces,
            FloatArray spectra,
            FloatArray gains,
            FloatArray twiddles,
            IntArray opposites,
            IntArray sizes) {
        ArrayKernels.countLaunch(context, control);
        int receivers = sizes.get(0);
        int samples = sizes.get(1);
        int stages = sizes.get(2);
        int threads = sizes.get(3);
        int size = 1 << stages;
        int thread = context.localIdx;
        int pair = context.groupIdx;
        int shot = context.globalIdz;
        int first = (shot * receivers + 2 * pair) * samples;
        int base = 2 * size * (shot * ((receivers + 1) / 2) + pair);
        int secondSamples = 2 * pair + 1 < receivers ? samples : 0;
        for (int i = thread; i < size; i += threads) {
            spectra.set(base + 2 * i, sample(traces, first, i, samples));
            spectra.set(base + 2 * i + 1, sample(traces, first + samples, i, secondSamples));
        }
        context.globalBarrier();
        for (int stage = 0; stage < stages; stage++) {
            int half = size >> (stage + 1);
            for (int i = thread; i < size / 2; i += threads) {
                int k = i & (half - 1);
                int low = base + 2 * (2 * i - k);
                butterfly(spectra, low, low + 2 * half);
                rotate(spectra, low + 2 * half, twiddles.get(2 * (k << stage)), twiddles.get(2 * (k << stage) + 1));
            }
            context.globalBarrier();
        }
        for (int i = thread; i < size; i += threads) {
            int j = opposites.get(i);
            if (i <= j) {
                float realI = spectra.get(base + 2 * i);
                float imaginaryI = spectra.get(base + 2 * i + 1);
                float realJ = spectra.get(base + 2 * j);
                float imaginaryJ = spectra.get(base + 2 * j + 1);
                mix(spectra, base + 2 * i, gains, 3 * i, realI, imaginaryI, realJ, imaginaryJ);
                mix(spectra, base + 2 * j, gains, 3 * j, realJ, imaginaryJ, realI, imaginaryI);
            }
        }
        context.globalBarrier();
        for (int stage = 0; stage < stages; stage++) {
            int half = 1 << stage;
            for (int i = thread; i < size / 2; i += threads) {
                int k = i & (half - 1);
                int low = base + 2 * (2 * i - k);
                int twiddle = 2 * (k << (stages - 1 - stage));
                rotate(spectra, low + 2 * half, twiddles.get(twiddle), -twiddles.get(twiddle + 1));
                butterfly(spectra, low, low + 2 * half);
            }
            context.globalBarrier();
        }
        for (int i = thread; i < samples; i += threads) {
            traces.set(first + i, spectra.get(base + 2 * i));
            if (i < secondSamples) {
                traces.set(first + samples + i, spectra.get(base + 2 * i + 1));
            }
        }
    }

    private static float sample(FloatArray traces, int trace, int i, int samples) {
        return i < samples ? traces.get(trace + i) : 0;
    }

    private static void butterfly(FloatArray x, int low, int high) {
        float lowReal = x.get(low);
        float lowImaginary = x.get(low + 1);
        float highReal = x.get(high);
        float highImaginary = x.get(high + 1);
        x.set(low, lowReal + highReal);
        x.set(low + 1, lowImaginary + highImaginary);
        x.set(high, lowReal - highReal);
        x.set(high + 1, lowImaginary - highImaginary);
    }

    private static void rotate(FloatArray x, int at, float cos, float sin) {
        float real = x.get(at);
        float imaginary = x.get(at + 1);
        x.set(at, real * cos - imaginary * sin);
        x.set(at + 1, real * sin + imaginary * cos);
    }

    private static void mix(
            FloatArray x,
            int at,
            FloatArray gains,
            int gain,
            float real,
            float imaginary,
            float oppositeReal,
            float oppositeImaginary) {
        x.set(
                at,
                gains.get(gain) * real + gains.get(gain + 1) * oppositeReal - gains.get(gain + 2) * oppositeImaginary);
        x.set(
                at + 1,
                gains.get(gain) * imaginary
                        + gains.get(gain + 1) * oppositeImaginary
                        + gains.get(gain + 2) * oppositeReal);
    }
}
