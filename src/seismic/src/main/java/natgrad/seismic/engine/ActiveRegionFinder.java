package natgrad.seismic.engine;

import static natgrad.kernels.Scheme.COLUMN;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.Scheme;
import natgrad.kernels.WorkerPool;
import org.jspecify.annotations.Nullable;

/**
 * Finds each shot's {@link ActiveRegion} in one model. Travel times come from the eikonal equation on coarse tiles, each as
 * fast as its fastest cell, and start from the tiles around the points, so they err early.
 */
final class ActiveRegionFinder {
    private static final int TILE = ActiveRegion.GROUP;

    private final Scheme scheme;
    private final Eikonal eikonal;
    private final int faintSteps;

    /** Shots often share their receivers. */
    private @Nullable Arrivals lastReceivers;

    private final class Arrivals {
        final InterpolationWeights from;
        private float @Nullable [] steps;

        Arrivals(InterpolationWeights from) {
            this.from = from;
        }

        synchronized float[] steps() {
            if (steps == null) {
                steps = arrivals(from);
            }
            return steps;
        }
    }

    ActiveRegionFinder(Scheme scheme, PaddedGrid grid, double[] velocity, TimeScheme time) {
        this.scheme = scheme;
        this.faintSteps = time.faintSteps();
        List<Axis> axes = grid.domain.axes();
        double spacing = grid.domain.depth().spacing();
        this.eikonal = new Eikonal(
                new int[] {ActiveRegion.groups(scheme), Math.ceilDiv(scheme.rows(), TILE), scheme.depth() / TILE},
                axes.getFirst().spacing() / spacing,
                axes.get(axes.size() - 2).spacing() / spacing);
        double crossing = time.warp * TILE * spacing / time.step;
        WorkerPool.forEach(ActiveRegion.groups(scheme), group -> {
            for (int x = 0; x * TILE < scheme.rows(); x++) {
                double[] fastest = fastestDown(grid, velocity, group, x);
                for (int z = 0; z * TILE < scheme.depth(); z++) {
                    double most = 0;
                    for (int cell = z * TILE; cell < (z + 1) * TILE; cell++) {
                        most = fastest[grid.level(cell)] > most ? fastest[grid.level(cell)] : most;
                    }
                    eikonal.crossing[eikonal.tile(group, x, z)] = (float) (crossing / most);
                }
            }
        });
    }

    /** At each depth of the model, over the rows of a stack of tiles. */
    private double[] fastestDown(PaddedGrid grid, double[] velocity, int group, int x) {
        double[] fastest = new double[grid.domain.depth().size()];
        for (int slab = group * TILE; slab < Math.min(scheme.slabs(), (group + 1) * TILE); slab++) {
            for (int row = x * TILE; row < Math.min(scheme.rows(), (x + 1) * TILE); row++) {
                int top = grid.topNode(slab * scheme.rows() + row);
                for (int z = 0; z < fastest.length; z++) {
                    fastest[z] = velocity[top + z] > fastest[z] ? velocity[top + z] : fastest[z];
                }
            }
        }
        return fastest;
    }

    private synchronized Arrivals shared(InterpolationWeights receivers) {
        if (lastReceivers == null || !lastReceivers.from.equals(receivers)) {
            lastReceivers = new Arrivals(receivers);
        }
        return lastReceivers;
    }

    ActiveRegion between(InterpolationWeights sources, InterpolationWeights receivers) {
        List<float[]> both = WorkerPool.map(
                2, end -> end == 0 ? arrivals(sources) : shared(receivers).steps());
        float[] out = both.getFirst();
        float[] back = both.getLast();
        int[] spans = new int[ActiveRegion.length(scheme)];
        WorkerPool.forEach(ActiveRegion.groups(scheme), group -> {
            int[] first = new int[Math.ceilDiv(scheme.rows(), TILE)];
            int[] last = new int[first.length];
            for (int column = scheme.idleColumns(); column < scheme.columns(); column++) {
                for (int x = 0; x < first.length; x++) {
                    int upper = eikonal.tile(group, x, column * (COLUMN / TILE));
                    int toReceivers = earliest(back, upper);
                    first[x] = earliest(out, upper) / scheme.stride();
                    last[x] = Math.floorDiv(
                            scheme.steps() - 1 - toReceivers - Math.min(toReceivers, faintSteps), scheme.stride());
                }
                int span = ActiveRegion.index(ActiveRegion.groups(scheme), scheme.columns(), 0, group * TILE, column);
                markEnds(spans, span, first, last, 0);
                markEnds(spans, span, first, last, 1);
            }
        });
        return new ActiveRegion(scheme, spans);
    }

    /** Walks in from one side, and gives each window the first tile that is live in it. */
    private void markEnds(int[] spans, int span, int[] first, int[] last, int side) {
        int window = spans.length / scheme.windows();
        int markedFrom = -1;
        int markedTo = -1;
        for (int i = 0; i < first.length; i++) {
            int x = side == 0 ? i : first.length - 1 - i;
            if (first[x] > last[x]) {
                continue;
            }
            if (markedFrom < 0) {
                markedFrom = first[x];
                markedTo = first[x];
            }
            int row = Math.min(scheme.rows(), (x + side) * TILE);
            while (markedFrom > first[x]) {
                spans[--markedFrom * window + span + side] = row;
            }
            while (markedTo <= last[x]) {
                spans[markedTo++ * window + span + side] = row;
            }
        }
    }

    private float[] arrivals(InterpolationWeights probes) {
        float[] steps = eikonal.unreached();
        int beside = scheme.isVolume() ? 1 : 0;
        for (int row = 0; row + 1 < probes.rowStart().length; row++) {
            for (int probe = probes.rowStart()[row]; probe < probes.rowStart()[row + 1]; probe++) {
                int group = row / scheme.rows() / TILE;
                int x = row % scheme.rows() / TILE;
                int upper = probes.top()[probe] / TILE - 1;
                int lower = (probes.top()[probe] + probes.taps() - 1) / TILE + 2;
                for (int i = group - beside; i <= group + beside; i++) {
                    for (int j = x - 1; j <= x + 1; j++) {
                        Arrays.fill(steps, eikonal.tile(i, j, upper), eikonal.tile(i, j, lower), 0);
                    }
                }
            }
        }
        eikonal.solve(steps);
        return steps;
    }

    private static int earliest(float[] steps, int first) {
        float earliest = steps[first];
        for (int tile = first + 1; tile < first + COLUMN / TILE; tile++) {
            earliest = steps[tile] < earliest ? steps[tile] : earliest;
        }
        return (int) earliest;
    }
}
