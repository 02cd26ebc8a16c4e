package natgrad.kernels.cpu;

import static natgrad.kernels.Scheme.HALO;

import java.util.concurrent.atomic.AtomicIntegerArray;
import natgrad.kernels.Scheme;
import natgrad.kernels.WorkerPool;

/**
 * The order of a sweep. Steps come in bands, and a band crosses the grid's first axis in tiles that lean back by the
 * stencil's reach at each step, so a tile stays in the cache for the whole band. A volume is crossed once for each strip
 * of rows, which leans likewise. Other cores take the next crossings and trail behind. Every cell sees the same
 * arithmetic however many cores take part.
 */
final class TimeSkewedTiling {
    /**
     * Steps in a band, and the sizes of its tiles.
     *
     * @param alone long tiles start the kernels less often
     * @param followed short ones let another core follow closer
     */
    private record Tiling(int band, int alone, int followed) {}

    private static final Tiling PLANE = new Tiling(24, Patch.ROWS, 48);
    private static final Tiling VOLUME = new Tiling(16, 8, 8);

    /** The lines in one slab of a volume's tile. */
    private static final int STRIP_LINES = 768;

    /** Keeps the crossings' counters on separate cache lines. */
    private static final int SPACING = 32;

    private static final int ENDED = Integer.MAX_VALUE;

    interface Work {
        void run(int step, int firstSlab, int endSlab, int firstRow, int endRow);
    }

    private final Scheme scheme;
    private final int firstStep;
    private final int steps;
    private final Work work;
    private final Tiling tiling;
    private final int length;
    private final int lean;
    private final int stripRows;
    private final int strips;

    /** For each crossing, the front of the last tile that it has finished. */
    private final AtomicIntegerArray fronts;

    TimeSkewedTiling(Scheme scheme, int firstStep, int steps, Work work) {
        this.scheme = scheme;
        this.firstStep = firstStep;
        this.steps = steps;
        this.work = work;
        this.tiling = scheme.isVolume() ? VOLUME : PLANE;
        this.length = scheme.axes().getFirst().size();
        this.lean = (tiling.band - 1) * HALO;
        this.stripRows = HALO * Math.clamp(STRIP_LINES / HALO / scheme.columns(), 4, Patch.ROWS / HALO);
        this.strips = scheme.isVolume() ? Math.ceilDiv(scheme.rows() + lean, stripRows) : 1;
        this.fronts = new AtomicIntegerArray(crossings() * SPACING);
    }

    private int crossings() {
        return Math.ceilDiv(steps, tiling.band) * strips;
    }

    void sweep() {
        WorkerPool.forEach(crossings(), crossing -> {
            try {
                cross(crossing);
            } finally {
                fronts.set(crossing * SPACING, ENDED);
            }
        });
    }

    private void cross(int crossing) {
        int band = crossing / strips;
        int strip = crossing % strips;
        // The strip of the band before whose last step covers all that this one's first step reads.
        int earlier = (band - 1) * strips + Math.min(strips - 1, strip + Math.ceilDiv(lean + HALO, stripRows));
        int tile = front(earlier) == ENDED ? tiling.alone : tiling.followed;
        for (int front = tile; front - tile - lean < length; front += tile) {
            await(earlier, Math.min(length, front + HALO) + lean);
            if (strip > 0) {
                await(crossing - 1, front);
            }
            for (int i = 0; i < Math.min(tiling.band, steps - band * tiling.band); i++) {
                int step = firstStep + band * tiling.band + i;
                int from = Math.max(0, front - tile - i * HALO);
                int to = Math.min(length, front - i * HALO);
                int firstRow = Math.max(0, strip * stripRows - i * HALO);
                int endRow = Math.min(scheme.rows(), (strip + 1) * stripRows - i * HALO);
                if (from < to && !scheme.isVolume()) {
                    work.run(step, 0, 1, from, to);
                } else if (from < to && firstRow < endRow) {
                    work.run(step, from, to, firstRow, endRow);
                }
            }
            fronts.setRelease(crossing * SPACING, front);
        }
    }

    private int front(int crossing) {
        return crossing < 0 ? ENDED : fronts.get(crossing * SPACING);
    }

    private void await(int crossing, int front) {
        for (int waited = 0; front(crossing) < front; ) {
            waited = WorkerPool.pause(waited);
        }
    }
}
