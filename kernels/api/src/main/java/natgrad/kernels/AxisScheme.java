package natgrad.kernels;

/**
 * One axis's share of a {@link Scheme}. In a layer, with a = σΔt/2, the stretch and its inverse are the recursions
 *
 * <pre>
 *   s X         = X + aX + η,   then η += 2aX
 *   (1/s − 1) g = ψ − κg = φ,   then ψ = (1 − 2κ) φ − κg
 * </pre>
 *
 * @param layer the thickness in cells of the absorbing layer at either end, a multiple of {@link Scheme#COLUMN}
 * @param stencil the second derivative's weights, from the centre outwards
 * @param damping a at each node
 * @param decay ρ = (1 − a) / (1 + a) at each node
 * @param edgeGain κ = a / (1 + a) on the edge before each node, and after the last
 * @param edgeWeight 1/h², which turns a difference into g
 * @param potential V at each cell of the grid, or nothing at constant density
 */
public record AxisScheme(
        int layer,
        float[] stencil,
        float[] damping,
        float[] decay,
        float[] edgeGain,
        float edgeWeight,
        float[] potential) {
    public int size() {
        return damping.length;
    }

    /** The stencil's weight at a distance, which is zero beyond its radius. */
    public float weight(int distance) {
        return distance < stencil.length ? stencil[distance] : 0;
    }
}
