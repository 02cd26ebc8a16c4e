package natgrad.pinn;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/** A rectangular domain in any dimension, as a source of points. Any other list of points serves as well. */
public record Box(double[] lower, double[] upper) {
    public Box {
        if (lower.length == 0
                || lower.length != upper.length
                || IntStream.range(0, lower.length)
                        .anyMatch(a -> !(lower[a] < upper[a] && Double.isFinite(upper[a] - lower[a])))) {
            throw new InputException(
                    "A box needs a lower corner below its upper one, not %s and %s.",
                    Arrays.toString(lower), Arrays.toString(upper));
        }
    }

    public static Box cube(int dimension, double lower, double upper) {
        return new Box(Vectors.filled(dimension, lower), Vectors.filled(dimension, upper));
    }

    /** Uniform random points. */
    public List<double[]> inside(int count, RandomGenerator random) {
        return Stream.generate(() -> Vectors.of(lower.length, a -> random.nextDouble(lower[a], upper[a])))
                .limit(count)
                .toList();
    }

    /** Uniform random points on the face where an axis is at its lower or upper end. */
    public List<double[]> face(int axis, boolean atUpper, int count, RandomGenerator random) {
        List<double[]> points = inside(count, random);
        points.forEach(point -> point[axis] = atUpper ? upper[axis] : lower[axis]);
        return points;
    }

    /** Uniform random points on every face. */
    public List<double[]> faces(int countOnEach, RandomGenerator random) {
        return IntStream.range(0, 2 * lower.length)
                .mapToObj(face -> face(face / 2, face % 2 == 1, countOnEach, random))
                .flatMap(List::stream)
                .toList();
    }

    /** The axes of the grid with this many nodes along each, from face to face. */
    public List<Axis> axes(int nodes) {
        return IntStream.range(0, lower.length)
                .mapToObj(a -> new Axis(nodes, (upper[a] - lower[a]) / (nodes - 1), lower[a]))
                .toList();
    }

    /** The nodes of that grid which lie on no face. */
    public List<double[]> gridInside(int nodes) {
        return grid(axes(nodes)).stream().filter(point -> !onFace(point, nodes)).toList();
    }

    /** The nodes of that grid which lie on a face. */
    public List<double[]> gridFaces(int nodes) {
        return grid(axes(nodes)).stream().filter(point -> onFace(point, nodes)).toList();
    }

    /** Every node of a grid, the last axis fastest. */
    public static List<double[]> grid(List<Axis> axes) {
        List<double[]> points = List.of(new double[0]);
        for (Axis axis : axes) {
            points = points.stream()
                    .flatMap(point -> IntStream.range(0, axis.size())
                            .mapToObj(node -> Vectors.concatenate(point, new double[] {axis.position(node)})))
                    .toList();
        }
        return points;
    }

    private boolean onFace(double[] point, int nodes) {
        return IntStream.range(0, point.length)
                .anyMatch(a ->
                        Math.round((point[a] - lower[a]) / (upper[a] - lower[a]) * (nodes - 1)) % (nodes - 1) == 0);
    }
}
