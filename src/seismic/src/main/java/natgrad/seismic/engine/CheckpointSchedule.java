package natgrad.seismic.engine;

import java.util.function.IntToLongFunction;

/**
 * How a batch's background fits in a store. If all of its q does not, time is cut into segments that are replayed from
 * checkpoints. Each checkpoint leaves less room for the segments after it, and frees that room again once the adjoint
 * has passed. Where one level of them is not enough, a segment is cut again, as in Griewank's binomial scheme.
 */
final class CheckpointSchedule {
    /** The first checkpoint of a cut sweep holds the Born or adjoint field while the background is replayed. */
    static final int INTERRUPTED = 0;

    /** Checkpoints in use when a cut sweep begins. */
    static final int RESERVED = 1;

    final int windows;

    private final long[] bytesBefore;
    private final long checkpoint;
    private final long size;
    private final long widest;

    /** The store must hold {@link #least}. */
    CheckpointSchedule(int windows, IntToLongFunction windowBytes, long size, long checkpointBytes) {
        this.windows = windows;
        this.checkpoint = checkpointBytes;
        this.size = size;
        this.bytesBefore = new long[windows + 1];
        long most = 0;
        for (int window = 0; window < windows; window++) {
            long bytes = windowBytes.applyAsLong(window);
            bytesBefore[window + 1] = bytesBefore[window] + bytes;
            most = Math.max(most, bytes);
        }
        this.widest = most;
    }

    /** The smallest store in which any sweep can be reversed, given the bytes of one whole window. */
    static long least(int windows, long windowBytes, long checkpointBytes) {
        return Math.min(windows * windowBytes, (RESERVED + 2) * checkpointBytes + windowBytes);
    }

    boolean holdsAll() {
        return fits(0, windows, 0);
    }

    boolean fits(int first, int end, int checkpoints) {
        return bytesBefore[end] - bytesBefore[first] <= size - checkpoints * checkpoint;
    }

    /** The checkpoints in use once there is one at this window. Rest needs none. */
    static int with(int window, int checkpoints) {
        return window == 0 ? checkpoints : checkpoints + 1;
    }

    /** The end of the longest run from a window that can be reversed with each step made at most so many times. */
    int furthest(int first, int checkpoints, int passes) {
        if (passes == 1) {
            return (int) Bisection.last(first, windows, end -> fits(first, (int) end, checkpoints));
        }
        for (int at = first, used = checkpoints; ; ) {
            int next = furthest(at, used, passes - 1);
            used = with(at, used);
            // A Born sweep needs room for one window and one more checkpoint.
            if (next == windows || (used + 1) * checkpoint + widest > size) {
                return next;
            }
            at = next;
        }
    }

    /** Where the next checkpoint goes, in a run that does not fit. */
    int split(int first, int end, int checkpoints) {
        int passes = 1;
        while (furthest(first, checkpoints, passes + 1) < end) {
            passes++;
        }
        int fewer = passes;
        int latest = furthest(first, checkpoints, fewer);
        return 1
                + (int) Bisection.last(
                        first, latest - 1, at -> furthest((int) at, with(first, checkpoints), fewer) < end);
    }

    /** The sweeps that an adjoint spends on replaying. */
    double replays() {
        return holdsAll() ? 0 : (double) advanced(0, windows, RESERVED) / windows - 1;
    }

    private long advanced(int first, int end, int checkpoints) {
        if (fits(first, end, checkpoints)) {
            return (long) end - first;
        }
        int split = split(first, end, checkpoints);
        return split - first + advanced(split, end, with(first, checkpoints)) + advanced(first, split, checkpoints);
    }
}
