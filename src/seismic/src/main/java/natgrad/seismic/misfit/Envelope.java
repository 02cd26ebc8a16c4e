package natgrad.seismic.misfit;

import java.util.Arrays;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Floats;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * ½ ‖e(u) − e(d)‖², where e(u) = √(u² + (Hu)² + ε²) is a trace's envelope and H the Hilbert transform. The Gram operator
 * is that of the map u → e(u).
 */
final class Envelope implements Misfit {
    /** ε, as a share of the observed gather's root mean square. It keeps e differentiable where a trace is quiet. */
    private static final double FLOOR = 0.01;

    private final int samples;
    private final int size;
    private final DoubleFFT_1D fft;

    Envelope(int samples) {
        this.samples = samples;
        this.size = SpectralFilter.sizeFor(samples);
        this.fft = new DoubleFFT_1D(size);
    }

    @Override
    public Value measure(float[] modelled, float[] observed) {
        int length = modelled.length;
        double floor = FLOOR * FLOOR * Floats.energy(observed, 0, length) / length + Double.MIN_NORMAL;
        float[] quadrature = hilbert(modelled);
        float[] observedQuadrature = hilbert(observed);
        float[] cosine = new float[length];
        float[] sine = new float[length];
        float[] residual = new float[length];
        for (int i = 0; i < length; i++) {
            double envelope = envelope(modelled[i], quadrature[i], floor);
            cosine[i] = (float) (modelled[i] / envelope);
            sine[i] = (float) (quadrature[i] / envelope);
            residual[i] = (float) (envelope - envelope(observed[i], observedQuadrature[i], floor));
        }
        return new Value(Floats.energy(residual, 0, length) / 2, transposed(cosine, sine, residual), change -> {
            float[] turned = hilbert(change);
            return transposed(cosine, sine, Floats.of(length, i -> cosine[i] * change[i] + sine[i] * turned[i]));
        });
    }

    private static double envelope(double value, double quadrature, double floor) {
        return Math.sqrt(value * value + quadrature * quadrature + floor);
    }

    /** The transpose of δu → cos δu + sin H δu. The transpose of H is −H. */
    private float[] transposed(float[] cosine, float[] sine, float[] y) {
        float[] turned = hilbert(Floats.of(y.length, i -> sine[i] * y[i]));
        return Floats.of(y.length, i -> cosine[i] * y[i] - turned[i]);
    }

    private float[] hilbert(float[] gather) {
        float[] result = new float[gather.length];
        double[] x = new double[size];
        for (int start = 0; start < gather.length; start += samples) {
            Arrays.fill(x, 0);
            for (int i = 0; i < samples; i++) {
                x[i] = gather[start + i];
            }
            fft.realForward(x);
            // Multiplies by −i, and drops the mean and the Nyquist frequency.
            x[0] = 0;
            x[1] = 0;
            for (int k = 2; k < size; k += 2) {
                double real = x[k];
                x[k] = x[k + 1];
                x[k + 1] = -real;
            }
            fft.realInverse(x, true);
            for (int i = 0; i < samples; i++) {
                result[start + i] = (float) x[i];
            }
        }
        return result;
    }
}
