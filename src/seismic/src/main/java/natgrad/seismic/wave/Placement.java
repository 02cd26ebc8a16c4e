package natgrad.seismic.wave;

import static natgrad.kernels.Scheme.LAYER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import natgrad.kernels.Probes;
import natgrad.kernels.SparseRows;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Spread;

/** Puts sources and receivers on the grid, between its nodes where need be, with windowed-sinc weights. */
final class Placement {
    /** Hicks's (2002) window: good to about 0.1% down to four points per wavelength. */
    private static final WindowedSinc SINC = new WindowedSinc(Probes.WIDTH / 2.0, 6.31);

    private final Space space;
    private final PaddedGrid grid;
    private final Map<Spread, Probes> sources = new ConcurrentHashMap<>();
    private final Map<Spread, Probes> receivers = new ConcurrentHashMap<>();

    Placement(Space space) {
        this.space = space;
        this.grid = space.grid;
    }

    Probes sources(Spread spread) {
        return sources.computeIfAbsent(spread, _ -> place(spread, "source", -1));
    }

    Probes receivers(Spread spread) {
        return receivers.computeIfAbsent(spread, _ -> place(spread, "receiver", 1));
    }

    private record Site(int row, double depth) implements Comparable<Site> {
        @Override
        public int compareTo(Site other) {
            return row != other.row ? Integer.compare(row, other.row) : Double.compare(depth, other.depth);
        }
    }

    private record Tap(Site site, double weight) {}

    private Probes place(Spread spread, String role, int densityPower) {
        grid.domain.requireInside(spread, role);
        List<List<Tap>> points = spread.positions().stream().map(this::taps).toList();
        List<Tap> taps = points.stream().flatMap(List::stream).toList();
        Site[] sites = taps.stream().map(Tap::site).distinct().sorted().toArray(Site[]::new);
        int[] start = new int[points.size() + 1];
        for (int point = 0; point < points.size(); point++) {
            start[point + 1] = start[point] + points.get(point).size();
        }
        SparseRows toPoints = new SparseRows(
                sites.length,
                start,
                taps.stream()
                        .mapToInt(tap -> Arrays.binarySearch(sites, tap.site()))
                        .toArray(),
                Floats.of(taps.size(), i -> taps.get(i).weight()));

        int width = Arrays.stream(sites).allMatch(site -> onNode(site.depth())) ? 1 : Probes.WIDTH;
        int[] rowStart = new int[grid.rows() + 1];
        int[] top = new int[sites.length];
        float[] weights = new float[sites.length * width];
        for (int probe = 0; probe < sites.length; probe++) {
            Site site = sites[probe];
            rowStart[site.row() + 1]++;
            top[probe] = firstTap(site.depth(), width);
            for (int tap = 0; tap < width; tap++) {
                weights[probe * width + tap] = (float) weightDown(site, top[probe] + tap, densityPower);
            }
        }
        for (int row = 0; row < grid.rows(); row++) {
            rowStart[row + 1] += rowStart[row];
        }
        return new Probes(rowStart, top, width, weights, toPoints, toPoints.transpose());
    }

    private double weightDown(Site site, int z, int densityPower) {
        double weight = SINC.at(z - site.depth());
        if (grid.domain.freeSurface()) {
            weight = z <= LAYER ? 0 : weight - SINC.at(2 * LAYER - z - site.depth());
        }
        return space.rootDensity.length == 0
                ? weight
                : weight * Math.pow(space.rootDensity[site.row() * grid.depth() + z], densityPower);
    }

    private List<Tap> taps(double[] position) {
        double depth = index(position, position.length - 1);
        List<Tap> taps = List.of(new Tap(new Site(0, depth), 1));
        for (int axis = 0; axis < position.length - 1; axis++) {
            double index = index(position, axis);
            int width = onNode(index) ? 1 : Probes.WIDTH;
            List<Tap> spread = new ArrayList<>();
            for (Tap tap : taps) {
                for (int i = firstTap(index, width); i < firstTap(index, width) + width; i++) {
                    spread.add(new Tap(
                            new Site(tap.site().row() * grid.shape[axis] + i, depth),
                            tap.weight() * SINC.at(i - index)));
                }
            }
            taps = spread;
        }
        return taps;
    }

    private double index(double[] position, int axis) {
        double index = grid.domain.axes().get(axis).index(position[axis]);
        return LAYER + (Math.abs(index - Math.rint(index)) <= Domain.ON_NODE ? Math.rint(index) : index);
    }

    private static boolean onNode(double index) {
        return index == Math.rint(index);
    }

    private static int firstTap(double index, int width) {
        return (int) index - (width - 1) / 2;
    }
}
