package natgrad.seismic;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Keeps gathers as they are asked for, until a share of the heap is full. The rest are fetched anew each time. */
public final class CachedGathers implements Gathers {
    /** A run holds a few of these at once, beside its models. */
    private static final int SHARES = 8;

    private final Gathers source;
    private final AtomicReferenceArray<float @Nullable []> kept;
    private final AtomicLong room;

    public CachedGathers(Gathers source, int shots) {
        this(source, shots, Runtime.getRuntime().maxMemory() / SHARES);
    }

    CachedGathers(Gathers source, int shots, long bytes) {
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
