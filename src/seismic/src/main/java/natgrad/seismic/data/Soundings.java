package natgrad.seismic.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import natgrad.core.linear.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Depths between scattered soundings. A place takes the nearest sounding on each side of it, or in each quadrant on a
 * map, and goes straight between them along one axis after another. That is exact for a sloping plane, and bilinear on a
 * grid. Beyond the soundings the depth is level.
 */
final class Soundings {
    /** A k-d tree: the middle point of each range parts the rest, along each axis in turn. Depth comes last in a point. */
    private final double[][] points;

    private final int axes;

    Soundings(List<double[]> soundings) {
        points = soundings.toArray(double[][]::new);
        axes = points[0].length - 1;
        arrange(0, points.length, 0);
    }

    private void arrange(int from, int to, int axis) {
        if (to - from > 1) {
            Arrays.sort(points, from, to, Comparator.comparingDouble(point -> point[axis]));
            int middle = (from + to) >>> 1;
            arrange(from, middle, (axis + 1) % axes);
            arrange(middle + 1, to, (axis + 1) % axes);
        }
    }

    double depthAt(double[] place) {
        return Objects.requireNonNull(between(place, new int[axes], 0))[axes];
    }

    /** The point that matches the place on this axis and the later ones, from the given sides of the earlier ones. */
    private double @Nullable [] between(double[] place, int[] sides, int axis) {
        if (axis == axes) {
            return nearest(place, sides, 0, points.length, 0, null);
        }
        sides[axis] = -1;
        double[] low = between(place, sides, axis + 1);
        sides[axis] = 1;
        double[] high = between(place, sides, axis + 1);
        if (low == null || high == null || low[axis] == high[axis]) {
            return low == null ? high : low;
        }
        return Vectors.add(low, (place[axis] - low[axis]) / (high[axis] - low[axis]), Vectors.subtract(high, low));
    }

    /** The nearest of a range of points on the given sides of a place, or {@code best} if that is nearer. */
    private double @Nullable [] nearest(
            double[] place, int[] sides, int from, int to, int axis, double @Nullable [] best) {
        if (from == to) {
            return best;
        }
        int middle = (from + to) >>> 1;
        double[] point = points[middle];
        double[] found = lies(point, sides, place) && (best == null || isBetter(point, best, place)) ? point : best;
        double gap = point[axis] - place[axis];
        int next = (axis + 1) % axes;
        found = gap > 0
                ? nearest(place, sides, from, middle, next, found)
                : nearest(place, sides, middle + 1, to, next, found);
        if (gap * sides[axis] < 0 || (found != null && gap * gap > squaredDistance(found, place))) {
            return found;
        }
        return gap > 0
                ? nearest(place, sides, middle + 1, to, next, found)
                : nearest(place, sides, from, middle, next, found);
    }

    private boolean lies(double[] point, int[] sides, double[] place) {
        for (int axis = 0; axis < axes; axis++) {
            if ((point[axis] - place[axis]) * sides[axis] < 0) {
                return false;
            }
        }
        return true;
    }

    /** Of two soundings as near as each other, the deeper counts. */
    private boolean isBetter(double[] point, double[] other, double[] place) {
        double gain = squaredDistance(other, place) - squaredDistance(point, place);
        return gain > 0 || (gain == 0 && point[axes] > other[axes]);
    }

    private double squaredDistance(double[] point, double[] place) {
        double sum = 0;
        for (int axis = 0; axis < axes; axis++) {
            sum += (point[axis] - place[axis]) * (point[axis] - place[axis]);
        }
        return sum;
    }
}
