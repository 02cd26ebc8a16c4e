package natgrad.pinn;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import natgrad.core.InputException;

/**
 * A residual that should vanish at some points: a PDE, a boundary or initial condition, or a fit to data. It adds
 * {@code weight} times its mean square to the loss. The residual is called from several threads at once.
 */
public record Condition(List<double[]> points, double weight, Function<Field, Term> residual) {
    public Condition {
        if (points.isEmpty() || !(weight > 0) || Double.isInfinite(weight)) {
            throw new InputException(
                    "A condition needs points and a positive weight, but has %d points and weight %s.",
                    points.size(), weight);
        }
        points = List.copyOf(points);
    }

    public Condition(List<double[]> points, Function<Field, Term> residual) {
        this(points, 1, residual);
    }

    /** u takes a function's values at these points. */
    public static Condition dirichlet(List<double[]> points, ToDoubleFunction<double[]> values) {
        return new Condition(points, u -> u.value().minus(u.at(values)));
    }

    public Condition weighted(double newWeight) {
        return new Condition(points, newWeight, residual);
    }

    /** The condition whose scaled residual is the network's output itself. */
    static Condition output(List<double[]> points) {
        return new Condition(points, points.size() / 2.0, Field::value);
    }

    /** Residuals times this have the loss as half their sum of squares. */
    double scale() {
        return Math.sqrt(2 * weight / points.size());
    }
}
