package natgrad.seismic.misfit;

import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;

/**
 * ½ E Σ ‖u/‖u‖ − d/‖d‖‖² over the modelled traces u and the observed traces d, which is E Σ (1 − their correlation
 * coefficient). E is the median energy of an observed trace. The Gram operator is that of the map u → u/‖u‖.
 */
record Correlation(int samples) implements Misfit {
    /** Added to a modelled trace's energy, as a share of the observed one's, so that an empty trace has a derivative. */
    private static final double FLOOR = 1e-6;

    @Override
    public Value measure(float[] modelled, float[] observed) {
        int traces = modelled.length / samples;
        double[] energies = Vectors.of(traces, t -> Floats.energy(observed, t * samples, (t + 1) * samples));
        double typical = Math.sqrt(Vectors.median(energies));
        double[] norms = Vectors.of(
                traces,
                t -> energies[t] == 0
                        ? Double.POSITIVE_INFINITY
                        : Math.sqrt(Floats.energy(modelled, t * samples, (t + 1) * samples) + FLOOR * energies[t]));
        float[] residual = Floats.of(modelled.length, i -> {
            int t = i / samples;
            return energies[t] == 0 ? 0 : typical * (modelled[i] / norms[t] - observed[i] / Math.sqrt(energies[t]));
        });
        return new Value(
                Floats.energy(residual, 0, residual.length) / 2,
                linearised(modelled, norms, typical, residual),
                change -> linearised(modelled, norms, typical, linearised(modelled, norms, typical, change)));
    }

    /** The symmetric Jacobian of u → typical · u/‖u‖, applied to x. */
    private float[] linearised(float[] modelled, double[] norms, double typical, float[] x) {
        double[] along = Vectors.of(
                norms.length, t -> Floats.dot(modelled, x, t * samples, (t + 1) * samples) / (norms[t] * norms[t]));
        return Floats.of(x.length, i -> typical / norms[i / samples] * (x[i] - along[i / samples] * modelled[i]));
    }
}
