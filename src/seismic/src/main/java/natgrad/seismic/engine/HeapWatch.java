package natgrad.seismic.engine;

import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the heap near the size of what is alive in it, as a {@link Plan}'s figures assume. Left alone, Java's collectors
 * let model-sized garbage pile up to {@code -Xmx}, beside wavefields that they know nothing of. A program whose
 * {@code -Xmx} is tight has no need of this.
 */
public final class HeapWatch {
    /** Garbage may reach this share of what is alive, and so many bytes more. */
    static final double SHARE = 0.2;

    static final long BYTES = 130_000_000;

    private static final long NAP_NANOS = 4_000_000;

    private HeapWatch() {}

    public static void start() {
        Thread.ofPlatform().daemon().name("natgrad-heap").start(HeapWatch::watch);
    }

    private static void watch() {
        for (long alive = 0; ; LockSupport.parkNanos(NAP_NANOS)) {
            if (used() > (1 + SHARE) * alive + BYTES) {
                System.gc();
                alive = used();
            }
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
