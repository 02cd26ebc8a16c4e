package natgrad.core.metric;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;

/**
 * A metric that ignores the state and is diagonal after a cosine transform, so that a device can apply it by FFT. The
 * even extension behind that transform keeps the end of an axis from wrapping onto its start.
 */
public interface SpectralMetric extends Metric {
    /** The positive eigenvalue of M for each DCT-II mode of the grid, the last axis fastest. */
    double[] spectrum(List<Axis> axes);

    default SpectralMetric plus(SpectralMetric other) {
        return axes -> Vectors.add(spectrum(axes), 1, other.spectrum(axes));
    }

    @Override
    default SpectralMetric scaled(double factor) {
        MetricTensor.requireFactor(factor);
        return axes -> Vectors.scale(factor, spectrum(axes));
    }

    @Override
    default MetricTensor at(StateSpace space, double[] state) {
        double[] spectrum = spectrum(space.axes());
        CosineTransform transform = new CosineTransform(space);
        return new MetricTensor(
                transform.filter(spectrum),
                transform.filter(Vectors.of(spectrum.length, k -> Math.sqrt(spectrum[k]))),
                transform.filter(Vectors.of(spectrum.length, k -> 1 / Math.sqrt(spectrum[k]))));
    }
}
