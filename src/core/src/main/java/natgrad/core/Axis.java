package natgrad.core;

import java.util.List;

/** {@code size} evenly spaced nodes, the first at {@code origin}. */
public record Axis(int size, double spacing, double origin) {
    public Axis {
        if (size < 1 || !(spacing > 0) || !Double.isFinite(spacing) || !Double.isFinite(origin)) {
            throw new InputException(
                    "An axis needs at least one node and a positive spacing, not %d nodes %s apart from %s.",
                    size, spacing, origin);
        }
    }

    public Axis(int size, double spacing) {
        this(size, spacing, 0);
    }

    public double position(int node) {
        return origin + node * spacing;
    }

    public double last() {
        return position(size - 1);
    }

    /** The fractional index of a position. */
    public double index(double position) {
        return (position - origin) / spacing;
    }

    /** The number of nodes in the grid that these axes span. */
    public static int nodes(List<Axis> axes) {
        return axes.stream().mapToInt(Axis::size).reduce(1, Math::multiplyExact);
    }
}
