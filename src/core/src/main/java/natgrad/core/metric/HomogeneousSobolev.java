package natgrad.core.metric;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;

/**
 * The Ḣˢ metric M = (−ℓ²Δ)ˢ, for any real s, with no flux through the grid's boundary. The mean, which Δ ignores,
 * weighs as much as the smoothest other mode, so that M is definite.
 *
 * @param lengths ℓ for each axis, in that axis's unit. With none, ℓ is a tenth of each axis's extent.
 */
public record HomogeneousSobolev(double order, double... lengths) implements SpectralMetric {
    public HomogeneousSobolev {
        lengths = Lengths.checked(order, lengths);
    }

    @Override
    public double[] spectrum(List<Axis> axes) {
        double[] laplacian = CosineTransform.laplacianSpectrum(axes, Lengths.on(axes, lengths));
        laplacian[0] = Arrays.stream(laplacian).skip(1).min().orElse(1);
        return Vectors.of(laplacian.length, k -> Math.pow(laplacian[k], order));
    }
}
