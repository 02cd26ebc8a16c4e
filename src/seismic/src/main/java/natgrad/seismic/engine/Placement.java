package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.kernels.Capacity;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.SparseRows;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;

/** Puts sources and receivers on the grid, between its nodes where need be, with windowed-sinc weights. */
final class Placement {
    /** Hicks's (2002) window: good to about 0.1% down to four points per wavelength. */
    private static final WindowedSinc SINC = new WindowedSinc(InterpolationWeights.WIDTH / 2.0, 6.31);

    /** Spreads are remembered until they take about this many bytes. The rest are placed anew each time. */
    static final long REMEMBERED = 64_000_000;

    static final int LINK_BYTES = 16;

    /** The most links between one spread's points and their probes. */
    private static final long MOST_LINKS = 1 << 27;

    final SpatialScheme space;

    private final PaddedGrid grid;
    private final Map<Spread, InterpolationWeights> known = new ConcurrentHashMap<>();
    private final AtomicLong room = new AtomicLong(REMEMBERED);

    Placement(SpatialScheme space) {
        this.space = space;
        this.grid = space.grid;
    }

    /** The role, "source" or "receiver", is for the message if a point lies outside the model. */
    InterpolationWeights of(Spread spread, String role) {
        InterpolationWeights probes = known.get(spread);
        if (probes == null) {
            probes = place(spread, role);
            long bytes = (long) LINK_BYTES * probes.toPoints().entries() + (long) Integer.BYTES * grid.rows();
            if (room.getAndAdd(-bytes) > 0) {
                known.put(spread, probes);
            }
        }
        return probes;
    }

    /** Checks all of a survey's points, and bounds their probes without placing them. */
    Capacity.Points most(Survey survey) {
        Stream<Spread> fired = survey.sharesReceivers()
                ? Stream.of(survey.allSources())
                : survey.shots().stream().map(Shot::sources);
        return Stream.concat(
                        fired.map(spread ->
                                new Capacity.Points(most(spread, "source").probes(), 0, 0)),
                        survey.shots().stream().map(Shot::receivers).distinct().map(spread -> most(spread, "receiver")))
                .reduce(Capacity.Points::atLeast)
                .orElseThrow();
    }

    private Capacity.Points most(Spread spread, String role) {
        grid.domain.requireInside(spread, role);
        double[][] points = indexes(spread);
        long links = Arrays.stream(points).mapToLong(Placement::links).sum();
        if (links > MOST_LINKS) {
            throw new InputException(
                    "A shot's %,d %ss touch the grid %,d times; the limit is %,d. Split them among several shots.",
                    spread.size(), role, links, MOST_LINKS);
        }
        long sites = depths(points).length;
        for (int axis = 0; axis < grid.shape.length - 1; axis++) {
            int along = axis;
            var extent =
                    Arrays.stream(points).mapToDouble(point -> point[along]).summaryStatistics();
            sites *= (int) extent.getMax() - (int) extent.getMin() + InterpolationWeights.WIDTH;
        }
        return new Capacity.Points((int) Math.min(links, sites), spread.size(), (int) links);
    }

    /** Each point's fractional index along each axis of the grid. */
    private double[][] indexes(Spread spread) {
        double[][] points = spread.positions().toArray(double[][]::new);
        for (double[] point : points) {
            for (int axis = 0; axis < point.length; axis++) {
                double index = grid.domain.axes().get(axis).index(point[axis]);
                point[axis] = grid.layers.get(axis)
                        + (Math.abs(index - Math.rint(index)) <= Domain.ON_NODE ? Math.rint(index) : index);
            }
        }
        return points;
    }

    private static double[] depths(double[][] points) {
        return Arrays.stream(points)
                .mapToDouble(point -> point[point.length - 1])
                .distinct()
                .sorted()
                .toArray();
    }

    /** The rows that a point touches. */
    private static int links(double[] point) {
        int links = 1;
        for (int axis = 0; axis < point.length - 1; axis++) {
            links *= width(point[axis]);
        }
        return links;
    }

    /** A probe's site is its row, and then its depth's place among all the spread's depths. */
    private InterpolationWeights place(Spread spread, String role) {
        grid.domain.requireInside(spread, role);
        double[][] points = indexes(spread);
        double[] depths = depths(points);
        int[] start = new int[points.length + 1];
        for (int point = 0; point < points.length; point++) {
            start[point + 1] = start[point] + links(points[point]);
        }
        long[] linked = new long[start[points.length]];
        float[] weights = new float[linked.length];
        for (int point = 0; point < points.length; point++) {
            link(points[point], start[point], linked, weights);
            int depth = Arrays.binarySearch(depths, points[point][grid.shape.length - 1]);
            for (int link = start[point]; link < start[point + 1]; link++) {
                linked[link] = linked[link] * depths.length + depth;
            }
        }
        long[] sites = distinct(linked);
        int[] probes = Arrays.stream(linked)
                .mapToInt(site -> Arrays.binarySearch(sites, site))
                .toArray();
        return probes(sites, depths, new SparseRows(sites.length, start, probes, weights));
    }

    /** Writes the rows that a point touches, and its weights on them. */
    private void link(double[] point, int start, long[] rows, float[] weights) {
        weights[start] = 1;
        for (int axis = 0, count = 1; axis < point.length - 1; count *= width(point[axis++])) {
            int width = width(point[axis]);
            // Backwards, since the first tap's links replace those that the others are made from.
            for (int tap = width - 1; tap >= 0; tap--) {
                int index = firstTap(point[axis], width) + tap;
                double weight = SINC.at(index - point[axis]);
                for (int link = start; link < start + count; link++) {
                    rows[link + tap * count] = rows[link] * grid.shape[axis] + index;
                    weights[link + tap * count] = (float) (weights[link] * weight);
                }
            }
        }
    }

    private static long[] distinct(long[] values) {
        long[] sorted = values.clone();
        Arrays.sort(sorted);
        return IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] != sorted[i - 1])
                .mapToLong(i -> sorted[i])
                .toArray();
    }

    private InterpolationWeights probes(long[] sites, double[] depths, SparseRows toPoints) {
        int width = Arrays.stream(depths).mapToInt(Placement::width).max().orElseThrow();
        double[][] profiles = Arrays.stream(depths)
                .mapToObj(depth -> Vectors.of(width, tap -> weightDown(depth, firstTap(depth, width) + tap)))
                .toArray(double[][]::new);
        int[] rowStart = new int[grid.rows() + 1];
        int[] top = new int[sites.length];
        float[] weights = new float[sites.length * width];
        for (int probe = 0; probe < sites.length; probe++) {
            int row = (int) (sites[probe] / depths.length);
            int depth = (int) (sites[probe] % depths.length);
            rowStart[row + 1]++;
            top[probe] = firstTap(depths[depth], width);
            for (int tap = 0; tap < width; tap++) {
                double density =
                        space.rootDensity.length == 0 ? 1 : space.rootDensity[row * grid.depth() + top[probe] + tap];
                weights[probe * width + tap] = (float) (profiles[depth][tap] * density);
            }
        }
        Arrays.parallelPrefix(rowStart, Integer::sum);
        return new InterpolationWeights(rowStart, top, width, weights, toPoints, toPoints.transpose());
    }

    private double weightDown(double depth, int z) {
        if (grid.domain.freeSurface()) {
            int surface = grid.layers.getLast();
            return z <= surface ? 0 : SINC.at(z - depth) - SINC.at(2 * surface - z - depth);
        }
        return SINC.at(z - depth);
    }

    private static int width(double index) {
        return index == Math.rint(index) ? 1 : InterpolationWeights.WIDTH;
    }

    private static int firstTap(double index, int width) {
        return (int) index - (width - 1) / 2;
    }
}
