package natgrad.core.metric;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;

/**
 * The Hˢ metric M = (I − ℓ²Δ)ˢ, for any real s, with no flux through the grid's boundary.
 *
 * @param lengths ℓ for each axis, in that axis's unit. With none, ℓ is a tenth of each axis's extent.
 */
public record Sobolev(double order, double... lengths) implements SpectralMetric {
    public Sobolev {
        lengths = Lengths.checked(order, lengths);
    }

    @Override
    public double[] spectrum(List<Axis> axes) {
        double[] laplacian = CosineTransform.laplacianSpectrum(axes, Lengths.on(axes, lengths));
        return Vectors.of(laplacian.length, k -> Math.pow(1 + laplacian[k], order));
    }
}
