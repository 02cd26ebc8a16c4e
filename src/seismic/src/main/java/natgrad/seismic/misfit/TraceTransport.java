package natgrad.seismic.misfit;

import java.util.Arrays;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;

/**
 * W₂ between two traces. Each becomes a density, constant over each sample, through the softplus of its value over
 * a quarter of the observed peak: nearly a shift for small values, and positive for all. In one dimension the distance is exactly
 * ∫ (F⁻¹ − G⁻¹)², which one merge of the two cumulative sums gives.
 */
record TraceTransport(int samples) implements Misfit {
    private static final double SHARPNESS = 4;

    @Override
    public Value measure(float[] modelled, float[] observed) {
        float[] derivative = new float[modelled.length];
        double sum = 0;
        for (int start = 0; start < modelled.length; start += samples) {
            sum += distance(modelled, observed, start, derivative);
        }
        return new Value(sum, derivative, null);
    }

    /** Half the squared distance in samples, times the mass and the scale squared, and its derivative. */
    private double distance(float[] modelled, float[] observed, int start, float[] derivative) {
        double scale = Floats.maxAbs(Arrays.copyOfRange(observed, start, start + samples)) / SHARPNESS;
        if (scale == 0) {
            Arrays.fill(derivative, start, start + samples, 0);
            return 0;
        }
        double[] p = Vectors.of(samples, i -> softplus(modelled[start + i] / scale));
        double[] q = Vectors.of(samples, i -> softplus(observed[start + i] / scale));
        double mass = Vectors.sum(p, 0, samples);
        double targetMass = Vectors.sum(q, 0, samples);

        // The derivative is each sample's mean of the potential, whose slope is the displacement t − G⁻¹(F(t)).
        double[] meanPotential = new double[samples];
        double potential = 0;
        double cost = 0;
        double target = 0;
        int j = 0;
        for (int i = 0; i < samples; i++) {
            double density = p[i] / mass;
            for (double t = i; t < i + 1; ) {
                double speed = density * targetMass / q[j];
                double room = j + 1 < samples ? (j + 1 - target) / speed : Double.POSITIVE_INFINITY;
                double length = Math.min(i + 1 - t, room);
                double first = t - target;
                double last = first + length * (1 - speed);
                cost += density * length * (first * first + first * last + last * last) / 6;
                meanPotential[i] += length * (potential + length * (2 * first + last) / 6);
                potential += length * (first + last) / 2;
                if (room < i + 1 - t) {
                    t += length;
                    target = ++j;
                } else {
                    t = i + 1;
                    target += length * speed;
                }
            }
        }
        double mean = Vectors.dot(p, meanPotential) / mass;
        double weight = targetMass * scale * scale;
        for (int i = 0; i < samples; i++) {
            double slope = -Math.expm1(-p[i]) / scale;
            derivative[start + i] = (float) (weight * slope * (meanPotential[i] - mean) / mass);
        }
        return weight * cost;
    }

    /** Held just above zero, so that no sample is without mass. */
    private static double softplus(double x) {
        return Math.max(x, 0) + Math.log1p(Math.exp(-Math.min(Math.abs(x), 30)));
    }
}
