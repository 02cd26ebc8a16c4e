package natgrad.seismic;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Keeps gathers as they are asked for, until so many bytes are full. The rest are fetched anew each time. */
public final class CachedGathers implements Gathers {
    /** Each takes at most one part in so many of the job's memory, and of Java's heap. */
    private static final int SHARES = 16;

    private final Gathers source;
    private final AtomicReferenceArray<float @Nullable []> kept;
    private final AtomicLong room;

    /** The most that one takes of this much memory, for the gathers of these shots of a survey. */
    public static long bytes(Survey survey, int[] shots, long memory) {
        return Math.min(Math.min(memory, Runtime.getRuntime().maxMemory()) / SHARES, survey.bytes(shots));
    }

    public CachedGathers(Gathers source, int shots, long bytes) {
        this.source = source;
        this.kept = new AtomicReferenceArray<>(shots);
        this.room = new AtomicLong(bytes);
    }

    @Override
    public float[] gather(int shot) {
        float[] gather = kept.get(shot);
        if (gather == null) {
            gather = source.gather(shot);
            if (room.addAndGet(-(long) Float.BYTES * gather.length) >= 0) {
                kept.set(shot, gather);
            }
        }
        return gather;
    }
}
