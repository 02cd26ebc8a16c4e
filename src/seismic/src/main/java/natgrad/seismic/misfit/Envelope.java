package natgrad.seismic.misfit;

import natgrad.core.linear.Vectors;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Floats;
import natgrad.seismic.data.FrequencyResponse;

/**
 * ½ ‖e(u) − e(d)‖², where e(u) = √(u² + (Hu)² + ε²) is a trace's envelope and H the Hilbert transform. The Gram operator
 * is that of the map u → e(u).
 */
final class Envelope implements Misfit {
    /** ε, as a share of the observed gather's root mean square. It keeps e differentiable where a trace is quiet. */
    private static final double FLOOR = 0.01;

    private final int samples;
    private final FrequencyResponse minusI;

    Envelope(int samples) {
        this.samples = samples;
        this.minusI = new FrequencyResponse(Vectors.of(SpectralFilter.sizeFor(samples), i -> -(i % 2)));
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
        return minusI.apply(gather, samples);
    }
}
