package natgrad.seismic;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;

/** Positions of sources or receivers, with depth last. Shots that use the same spread object share its work. */
public final class Spread {
    private final double[][] points;

    public Spread(List<double[]> points) {
        if (points.isEmpty()) {
            throw new InputException("A shot needs at least one source and one receiver.");
        }
        this.points = points.stream().map(double[]::clone).toArray(double[][]::new);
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

    public int size() {
        return points.length;
    }

    public double[] position(int point) {
        return points[point].clone();
    }

    public List<double[]> positions() {
        return IntStream.range(0, size()).mapToObj(this::position).toList();
    }

    public boolean coincidesWith(Spread other) {
        return Arrays.deepEquals(points, other.points);
    }
}
