package natgrad.core.metric;

/**
 * The W₂ metric M = Pᵀ(Dᵀ diag(ρ) D)⁺P + ℓ²11ᵀ/Σρ, for a positive state ρ. Transport cannot change the mass, so
 * Pζ = ζ − ρΣζ/Σρ takes that change out, and the last term prices it as a move over ℓ, a tenth of the longest axis.
 * Where D lets mass leave the grid, M is just (Dᵀ diag(ρ) D)⁻¹.
 */
public record Wasserstein(Differences differences) implements Metric {
    public Wasserstein() {
        this(Differences.NO_FLUX);
    }

    @Override
    public MetricTensor at(StateSpace space, double[] state) {
        Densities.require("W₂", space, state);
        return new Transport(space, state, differences).tensor();
    }
}
