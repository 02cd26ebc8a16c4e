package natgrad.core.metric;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.core.InputException;

/** The length ℓ that a metric has along each axis. By default it follows the grid, so units do not matter. */
final class Lengths {
    private static final double DEFAULT_SHARE_OF_EXTENT = 0.1;

    private Lengths() {}

    static double[] checked(double order, double[] lengths) {
        if (!Double.isFinite(order) || Arrays.stream(lengths).anyMatch(l -> !(l > 0) || Double.isInfinite(l))) {
            throw new InputException("A Sobolev metric needs a finite order and positive lengths.");
        }
        return lengths.clone();
    }

    static double[] on(List<Axis> axes, double... given) {
        if (given.length == 0) {
            return axes.stream()
                    .mapToDouble(axis -> DEFAULT_SHARE_OF_EXTENT * axis.size() * axis.spacing())
                    .toArray();
        }
        if (given.length != axes.size()) {
            throw new InputException("The metric has %d lengths for %d axes.", given.length, axes.size());
        }
        return given;
    }
}
