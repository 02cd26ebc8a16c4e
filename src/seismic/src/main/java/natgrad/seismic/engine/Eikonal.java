package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import natgrad.kernels.WorkerPool;

/** First arrivals on a grid of tiles, in time steps, by fast sweeping. A 2-D grid has one tile along its first axis. */
final class Eikonal {
    /** An improvement of under this share of a step is not passed on. */
    private static final float SETTLED = 0.05f;

    private static final float NEVER = 1e9f;

    /** The stacks along each side of the block that one core sweeps at a time. */
    private static final int BLOCK = 6;

    /** The steps needed to cross each tile in depth. The caller fills them in. */
    final float[] crossing;

    private final int[] shape;

    /** The grid has a border of tiles that are never reached, which spares the tests for its edge. */
    private final int rowPitch;

    private final int slabPitch;

    /** 1 / (a tile's size over its height)², along the first two axes. */
    private final float slabWeight;

    private final float rowWeight;

    Eikonal(int[] shape, double slabAspect, double rowAspect) {
        this.shape = shape;
        this.rowPitch = shape[2] + 2;
        this.slabPitch = (shape[1] + 2) * rowPitch;
        this.slabWeight = (float) Math.pow(slabAspect, -2);
        this.rowWeight = (float) Math.pow(rowAspect, -2);
        this.crossing = new float[(shape[0] + 2) * slabPitch];
    }

    int tile(int slab, int row, int depth) {
        return (slab + 1) * slabPitch + (row + 1) * rowPitch + depth + 1;
    }

    float[] unreached() {
        float[] steps = new float[crossing.length];
        Arrays.fill(steps, NEVER);
        return steps;
    }

    /** Spreads the times that are known over all the tiles. A stack of them is swept again only if one beside it changed. */
    void solve(float[] steps) {
        boolean[] stale = new boolean[(shape[0] + 2) * (shape[1] + 2)];
        Arrays.fill(stale, true);
        int slabBlocks = Math.ceilDiv(shape[0], BLOCK);
        int rowBlocks = Math.ceilDiv(shape[1], BLOCK);
        AtomicBoolean changed = new AtomicBoolean(true);
        for (int pass = 0; changed.getAndSet(false); pass++) {
            int corner = pass;
            // The blocks on one diagonal do not touch, so cores can share them and still get the serial sweep's result.
            for (int diagonal = 0; diagonal < slabBlocks + rowBlocks - 1; diagonal++) {
                int firstSlab = Math.max(0, diagonal - rowBlocks + 1);
                int firstRow = diagonal - firstSlab;
                WorkerPool.forEach(Math.min(slabBlocks - firstSlab, firstRow + 1), k -> {
                    if (sweepBlock(steps, stale, corner, (firstSlab + k) * BLOCK, (firstRow - k) * BLOCK)) {
                        changed.set(true);
                    }
                });
            }
        }
    }

    /** Sweeps the stale stacks of a block, counted from one of the grid's corners. Returns whether any changed. */
    private boolean sweepBlock(float[] steps, boolean[] stale, int corner, int firstSlab, int firstRow) {
        int stacks = shape[1] + 2;
        boolean changed = false;
        for (int i = firstSlab; i < Math.min(shape[0], firstSlab + BLOCK); i++) {
            for (int j = firstRow; j < Math.min(shape[1], firstRow + BLOCK); j++) {
                int slab = (corner & 2) == 0 ? i : shape[0] - 1 - i;
                int row = (corner & 1) == 0 ? j : shape[1] - 1 - j;
                int stack = (slab + 1) * stacks + row + 1;
                if (stale[stack]) {
                    stale[stack] = false;
                    boolean down = sweep(steps, tile(slab, row, 0), 1);
                    boolean up = sweep(steps, tile(slab, row, shape[2] - 1), -1);
                    if (!down || !up) {
                        stale[stack - 1] = stale[stack + 1] = stale[stack - stacks] = stale[stack + stacks] = true;
                        changed = true;
                    }
                }
            }
        }
        return changed;
    }

    private boolean sweep(float[] steps, int first, int next) {
        boolean settled = true;
        for (int k = 0, at = first; k < shape[2]; k++, at += next) {
            float arrival = arrival(
                    crossing[at],
                    earlier(steps, at, slabPitch),
                    slabWeight,
                    earlier(steps, at, rowPitch),
                    rowWeight,
                    earlier(steps, at, 1),
                    1);
            if (arrival < steps[at]) {
                settled &= steps[at] - arrival < SETTLED;
                steps[at] = arrival;
            }
        }
        return settled;
    }

    private static float earlier(float[] steps, int at, int pitch) {
        return steps[at - pitch] < steps[at + pitch] ? steps[at - pitch] : steps[at + pitch];
    }

    /** The t for which Σ weight · (t − neighbour)² = crossing², over the neighbours that are earlier than t. */
    private static float arrival(float crossing, float a, float wa, float b, float wb, float c, float wc) {
        if (b < a) {
            return arrival(crossing, b, wb, a, wa, c, wc);
        }
        if (c < b) {
            return arrival(crossing, a, wa, c, wc, b, wb);
        }
        float weights = wa;
        float mean = 0;
        float squares = -crossing * crossing;
        if (wa * (b - a) * (b - a) + squares < 0) {
            weights += wb;
            mean = wb * (b - a);
            if (wa * (c - a) * (c - a) + wb * (c - b) * (c - b) + squares < 0) {
                weights += wc;
                mean += wc * (c - a);
                squares += wc * (c - a) * (c - a);
            }
            squares += wb * (b - a) * (b - a);
        }
        return a + (mean + (float) Math.sqrt(mean * mean - weights * squares)) / weights;
    }
}
