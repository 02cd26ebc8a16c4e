package natgrad.seismic.wave;

import static natgrad.kernels.Scheme.COLUMN;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import natgrad.kernels.Probes;
import natgrad.kernels.Reach;
import natgrad.kernels.Scheme;
import natgrad.seismic.Domain;

/**
 * Finds each shot's {@link Reach} in one model. Travel times come from the eikonal equation on coarse tiles, each as
 * fast as its fastest cell, and start from the tiles around the points, so they err early.
 */
final class Horizons {
    private static final int TILE = 4;

    /** Sweeping ends when no time improves by this share of a step. */
    private static final float SETTLED = 0.5f;

    private static final float NEVER = 1e9f;

    private final Scheme scheme;
    private final int across;
    private final int down;

    /** The time grid has a border of tiles that are never reached, which spares the tests for its edge. */
    private final int pitch;

    private final float aspect;
    private final int faintSteps;

    /** The steps needed to cross each tile in depth. */
    private final float[] crossing;

    private final Map<Probes, float[]> arrivals = new ConcurrentHashMap<>();

    Horizons(Scheme scheme, Domain domain, double[] velocity, TimeScheme time) {
        this.scheme = scheme;
        this.across = Math.ceilDiv(scheme.rows(), TILE);
        this.down = scheme.depth() / TILE;
        this.pitch = down + 2;
        this.faintSteps = time.faintSteps();
        this.aspect =
                (float) (domain.axes().getFirst().spacing() / domain.depth().spacing());
        this.crossing = new float[(across + 2) * pitch];
        int width = domain.axes().getFirst().size();
        int depth = domain.depth().size();
        for (int x = 0; x < across; x++) {
            for (int z = 0; z < down; z++) {
                double fastest = 0;
                for (int i = node(x * TILE, width); i <= node((x + 1) * TILE - 1, width); i++) {
                    for (int j = node(z * TILE, depth), end = node((z + 1) * TILE - 1, depth); j <= end; j++) {
                        fastest = velocity[i * depth + j] > fastest ? velocity[i * depth + j] : fastest;
                    }
                }
                crossing[tile(x, z)] =
                        (float) (time.warp * TILE * domain.depth().spacing() / (fastest * time.step));
            }
        }
    }

    private static int node(int cell, int size) {
        return Math.clamp(cell - Scheme.LAYER, 0, size - 1);
    }

    private int tile(int x, int z) {
        return (x + 1) * pitch + z + 1;
    }

    /** Every cell at every step, but for the mirror image above a free surface. */
    static Reach everywhere(Scheme scheme) {
        int[] spans = new int[2 * scheme.windows() * scheme.columns()];
        Arrays.setAll(
                spans, i -> i % 2 == 0 || (scheme.freeSurface() && i / 2 % scheme.columns() == 0) ? 0 : scheme.rows());
        return new Reach(scheme.columns(), spans);
    }

    Reach between(Probes sources, Probes receivers) {
        float[] out = arrivals.computeIfAbsent(sources, this::arrivals);
        float[] back = arrivals.computeIfAbsent(receivers, this::arrivals);
        int[] spans = new int[2 * scheme.windows() * scheme.columns()];
        int[] first = new int[across];
        int[] last = new int[across];
        for (int column = scheme.freeSurface() ? 1 : 0; column < scheme.columns(); column++) {
            for (int x = 0; x < across; x++) {
                int upper = tile(x, column * (COLUMN / TILE));
                int toReceivers = earliest(back, upper);
                first[x] = earliest(out, upper) / scheme.stride();
                last[x] = Math.floorDiv(
                        scheme.steps() - 1 - toReceivers - Math.min(toReceivers, faintSteps), scheme.stride());
            }
            markEnds(spans, column, first, last, 0);
            markEnds(spans, column, first, last, 1);
        }
        for (int i = 0; i < spans.length; i += 2) {
            spans[i + 1] = Math.max(spans[i], spans[i + 1]);
        }
        return new Reach(scheme.columns(), spans);
    }

    /** Walks in from one side, and gives each window the first tile that is live in it. */
    private void markEnds(int[] spans, int column, int[] first, int[] last, int side) {
        int markedFrom = -1;
        int markedTo = -1;
        for (int i = 0; i < across; i++) {
            int x = side == 0 ? i : across - 1 - i;
            if (first[x] > last[x]) {
                continue;
            }
            if (markedFrom < 0) {
                markedFrom = first[x];
                markedTo = first[x];
            }
            int row = Math.min(scheme.rows(), (x + side) * TILE);
            while (markedFrom > first[x]) {
                spans[2 * (--markedFrom * scheme.columns() + column) + side] = row;
            }
            while (markedTo <= last[x]) {
                spans[2 * (markedTo++ * scheme.columns() + column) + side] = row;
            }
        }
    }

    private float[] arrivals(Probes probes) {
        float[] steps = new float[crossing.length];
        Arrays.fill(steps, NEVER);
        for (int row = 0; row < scheme.rows(); row++) {
            for (int probe = probes.rowStart()[row]; probe < probes.rowStart()[row + 1]; probe++) {
                int top = probes.top()[probe];
                for (int x = row / TILE - 1; x <= row / TILE + 1; x++) {
                    Arrays.fill(steps, tile(x, top / TILE - 1), tile(x, (top + probes.taps() - 1) / TILE + 2), 0);
                }
            }
        }
        boolean settled = false;
        while (!settled) {
            settled = true;
            for (int corner = 0; corner < 4; corner++) {
                settled &= sweep(steps, corner % 2 == 1, corner / 2 == 1);
            }
        }
        return steps;
    }

    private boolean sweep(float[] steps, boolean leftward, boolean upward) {
        boolean settled = true;
        float squared = aspect * aspect;
        for (int i = 0; i < across; i++) {
            for (int j = 0; j < down; j++) {
                int at = tile(leftward ? across - 1 - i : i, upward ? down - 1 - j : j);
                float beside = steps[at - pitch] < steps[at + pitch] ? steps[at - pitch] : steps[at + pitch];
                float over = steps[at - 1] < steps[at + 1] ? steps[at - 1] : steps[at + 1];
                float gap = beside - over;
                float cross = crossing[at];
                float arrival;
                if (gap >= cross) {
                    arrival = over + cross;
                } else if (-gap >= aspect * cross) {
                    arrival = beside + aspect * cross;
                } else {
                    arrival = over
                            + (gap + aspect * (float) Math.sqrt((1 + squared) * cross * cross - gap * gap))
                                    / (1 + squared);
                }
                if (arrival < steps[at]) {
                    settled &= steps[at] - arrival < SETTLED;
                    steps[at] = arrival;
                }
            }
        }
        return settled;
    }

    private static int earliest(float[] steps, int first) {
        float earliest = NEVER;
        for (int tile = first; tile < first + COLUMN / TILE; tile++) {
            earliest = steps[tile] < earliest ? steps[tile] : earliest;
        }
        return (int) earliest;
    }
}
