package natgrad.kernels.cpu;

import java.util.concurrent.atomic.AtomicIntegerArray;
import natgrad.kernels.Cores;
import natgrad.kernels.Scheme;

/**
 * The order of a sweep. Steps come in bands, and a band crosses the grid in tiles of rows that lean back by the
 * stencil's reach at each step, so a tile stays in the cache for the whole band. Other cores take the next bands and
 * trail behind. Every cell sees the same arithmetic however many cores take part.
 */
final class Wavefront {
    private static final int BAND = 24;

    /** Rows in a tile. Long ones start the kernels less often, and short ones let another core follow closer. */
    private static final int TILE_ALONE = 128;

    private static final int TILE_FOLLOWED = 48;

    /** Keeps the bands' counters on separate cache lines. */
    private static final int SPACING = 32;

    interface Work {
        void run(int step, int from, int to);
    }

    private Wavefront() {}

    static void sweep(int firstStep, int steps, int rows, Work work) {
        int bands = Math.ceilDiv(steps, BAND);
        AtomicIntegerArray finishedRows = new AtomicIntegerArray((bands + 1) * SPACING);
        finishedRows.set(0, Integer.MAX_VALUE);
        Cores.forEach(bands, band -> {
            try {
                cross(band, firstStep + band * BAND, Math.min(BAND, steps - band * BAND), rows, finishedRows, work);
            } finally {
                finishedRows.set((band + 1) * SPACING, Integer.MAX_VALUE);
            }
        });
    }

    private static void cross(
            int band, int firstStep, int steps, int rows, AtomicIntegerArray finishedRows, Work work) {
        int lean = (steps - 1) * Scheme.HALO;
        int tile = finishedRows.get(band * SPACING) == Integer.MAX_VALUE ? TILE_ALONE : TILE_FOLLOWED;
        for (int front = tile; front - tile - lean < rows; front += tile) {
            int waited = 0;
            while (finishedRows.get(band * SPACING) < Math.min(rows, front + Scheme.HALO)) {
                waited = Cores.pause(waited);
            }
            for (int step = 0; step < steps; step++) {
                int from = Math.max(0, front - tile - step * Scheme.HALO);
                int to = Math.min(rows, front - step * Scheme.HALO);
                if (from < to) {
                    work.run(firstStep + step, from, to);
                }
            }
            finishedRows.setRelease((band + 1) * SPACING, front - lean);
        }
    }
}
