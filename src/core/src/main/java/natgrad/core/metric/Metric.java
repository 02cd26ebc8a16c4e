package natgrad.core.metric;

import natgrad.core.Axis;
import natgrad.core.linear.Vectors;

/** A way to measure changes of state, which may itself depend on the state. */
public interface Metric {
    /** The plain sum of squares. Its natural gradient is the Gauss–Newton direction. */
    SpectralMetric L2 = axes -> Vectors.filled(Axis.nodes(axes), 1);

    MetricTensor at(StateSpace space, double[] state);

    /** M + M₁, which is how a second metric damps the first. The sum of two spectral metrics is spectral. */
    default Metric plus(Metric other) {
        if (this instanceof SpectralMetric first && other instanceof SpectralMetric second) {
            return first.plus(second);
        }
        return (space, state) -> at(space, state).plus(other.at(space, state));
    }

    /** This metric times a positive factor. */
    default Metric scaled(double factor) {
        MetricTensor.requireFactor(factor);
        return (space, state) -> at(space, state).scaled(factor);
    }
}
