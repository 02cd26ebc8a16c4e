package natgrad.seismic;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/** Positions of sources or receivers, with depth last. Shots that use the same spread object share its work. */
public final class Spread {
    private final int axes;

    /** Point after point, in one array: a 3-D survey has tens of millions. */
    private final double[] coordinates;

    public Spread(List<double[]> points) {
        if (points.isEmpty()) {
            throw new InputException("A shot needs at least one source and one receiver.");
        }
        axes = points.getFirst().length;
        coordinates = new double[Math.multiplyExact(axes, points.size())];
        int at = 0;
        for (double[] point : points) {
            System.arraycopy(Vectors.requireSize(point, axes), 0, coordinates, at, axes);
            at += axes;
        }
    }

    public static Spread point(double... coordinates) {
        return new Spread(List.of(coordinates));
    }

    /** A horizontal line of points. */
    public static Spread line(Axis x, double depth) {
        return new Spread(IntStream.range(0, x.size())
                .mapToObj(i -> new double[] {x.position(i), depth})
                .toList());
    }

    /** A horizontal grid of points, in lines along x. */
    public static Spread grid(Axis x, Axis y, double depth) {
        return new Spread(IntStream.range(0, Axis.nodes(List.of(x, y)))
                .mapToObj(i -> new double[] {x.position(i % x.size()), y.position(i / x.size()), depth})
                .toList());
    }

    public int size() {
        return coordinates.length / axes;
    }

    public double[] position(int point) {
        return Arrays.copyOfRange(coordinates, axes * Objects.checkIndex(point, size()), axes * (point + 1));
    }

    public List<double[]> positions() {
        return IntStream.range(0, size()).mapToObj(this::position).toList();
    }

    /** From one of these points to the first of another spread. */
    double distance(int point, Spread other) {
        double sum = 0;
        for (int axis = 0; axis < axes; axis++) {
            double step = coordinates[axes * point + axis] - other.coordinates[axis];
            sum += step * step;
        }
        return Math.sqrt(sum);
    }

    long bytes() {
        return (long) Double.BYTES * coordinates.length;
    }

    public boolean coincidesWith(Spread other) {
        return axes == other.axes && Arrays.equals(coordinates, other.coordinates);
    }
}
