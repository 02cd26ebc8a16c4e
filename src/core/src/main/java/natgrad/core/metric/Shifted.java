package natgrad.core.metric;

import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/**
 * A metric of densities, for a signed state u. Each slice becomes the density p = (u + c) / m, where m is the mean of
 * u + c and c is {@code margin} times the largest |u| in any slice.
 *
 * <p>With c held still, a change ζ moves p by (ζ − p·mean ζ) / m and the mass by the rest of ζ / m. Fisher–Rao and W₂
 * keep those two parts orthogonal, so measuring ζ / m gives the pulled-back metric plus the mass term that makes it
 * definite. The result is multiplied by c², so that like L² it does not change with the amplitude of u.
 */
public record Shifted(Metric metric, double margin) implements Metric {
    private static final double DEFAULT_MARGIN = 1.1;

    public Shifted {
        if (!(margin > 1) || Double.isInfinite(margin)) {
            throw new InputException("The margin must exceed 1 to make the state positive, but it is %s.", margin);
        }
    }

    public Shifted(Metric metric) {
        this(metric, DEFAULT_MARGIN);
    }

    @Override
    public MetricTensor at(StateSpace space, double[] state) {
        double peak = Vectors.maxAbs(Vectors.requireSize(state, space.size()));
        double shift = peak > 0 ? margin * peak : 1;
        int size = space.sliceSize();
        double[] density = new double[state.length];
        double[] gains = new double[space.slices()];
        for (int slice = 0; slice < gains.length; slice++) {
            int start = slice * size;
            double inverseMean = 1 / (shift + Vectors.sum(state, start, start + size) / size);
            for (int i = start; i < start + size; i++) {
                density[i] = (state[i] + shift) * inverseMean;
            }
            gains[slice] = shift * inverseMean;
        }
        MetricTensor inner = metric.at(space, density);
        LinearOperator gain = bySlice(gains, size);
        LinearOperator inverseGain = bySlice(Vectors.of(gains.length, slice -> 1 / gains[slice]), size);
        // M never mixes slices, so it commutes with their gains.
        LinearOperator squaredGain = bySlice(Vectors.multiply(gains, gains), size);
        return new MetricTensor(
                squaredGain.times(inner.operator()),
                inner.root().times(gain),
                inner.inverseRootTranspose().times(inverseGain));
    }

    private static LinearOperator bySlice(double[] factors, int size) {
        return LinearOperator.symmetric(factors.length * size, x -> {
            double[] result = new double[x.length];
            for (int slice = 0; slice < factors.length; slice++) {
                double factor = factors[slice];
                for (int i = slice * size, end = i + size; i < end; i++) {
                    result[i] = factor * x[i];
                }
            }
            return result;
        });
    }
}
