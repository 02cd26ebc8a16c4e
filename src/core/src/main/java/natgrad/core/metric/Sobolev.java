package natgrad.core.metric;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/**
 * The Hˢ metric M = (I − ℓ²Δ)ˢ, for any real s, with no flux through the grid's boundary.
 *
 * @param lengths ℓ for each axis, in that axis's unit. With none, ℓ is a tenth of each axis's extent.
 */
public record Sobolev(double order, double... lengths) implements SpectralMetric {
    private static final double DEFAULT_SHARE_OF_EXTENT = 0.1;

    public Sobolev {
        if (!Double.isFinite(order) || Arrays.stream(lengths).anyMatch(l -> !(l > 0) || Double.isInfinite(l))) {
            throw new InputException("A Sobolev metric needs a finite order and positive lengths.");
        }
        lengths = lengths.clone();
    }

    @Override
    public double[] spectrum(List<Axis> axes) {
        double[] laplacian = CosineTransform.laplacianSpectrum(axes, lengthsOn(axes));
        return Vectors.of(laplacian.length, k -> Math.pow(1 + laplacian[k], order));
    }

    private double[] lengthsOn(List<Axis> axes) {
        if (lengths.length == 0) {
            return axes.stream()
                    .mapToDouble(axis -> DEFAULT_SHARE_OF_EXTENT * axis.size() * axis.spacing())
                    .toArray();
        }
        if (lengths.length != axes.size()) {
            throw new InputException("The metric has %d lengths for %d axes.", lengths.length, axes.size());
        }
        return lengths;
    }
}
