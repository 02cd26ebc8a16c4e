package natgrad.kernels;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.visnow.jlargearrays.ConcurrencyUtils;

/**
 * Shares loops among all cores. A core with nothing left in an outer loop, such as over shots, joins the loops nested
 * in the other cores' items. Unlike a fork-join pool, it starts items strictly in order, so an item may wait for an
 * earlier one, and it spins across the microseconds between one loop and the next.
 */
public final class WorkerPool {
    /** The system property that sets the count, where other processes share the cores. It is read once. */
    public static final String PROPERTY = "natgrad.cores";

    public static final int COUNT =
            Integer.getInteger(PROPERTY, Runtime.getRuntime().availableProcessors());

    /** Long enough to be worth waking a core for. */
    private static final int RANGE = 1 << 18;

    private static final int SPINS = 2_000;
    private static final int YIELDS = 500;
    private static final long NAP_NANOS = 50_000;
    private static final AtomicLong LOOPS = new AtomicLong();
    private static final Queue<Loop> OPEN = new ConcurrentLinkedQueue<>();
    private static final List<Thread> WORKERS = IntStream.range(1, COUNT)
            .mapToObj(i -> Thread.ofPlatform().daemon().name("natgrad-" + i).start(WorkerPool::serve))
            .toList();

    static {
        // FFTs run inside these loops, where JTransforms would start a pool of its own for each long one.
        ConcurrencyUtils.setNumberOfThreads(1);
    }

    private WorkerPool() {}

    /** Runs the body for each index below the count, and rethrows the first failure once all have ended. */
    public static void forEach(int count, IntConsumer body) {
        Loop loop = new Loop(count, body);
        if (count > 1) {
            OPEN.add(loop);
            WORKERS.forEach(LockSupport::unpark);
        }
        while (loop.runNext()) {}
        OPEN.remove(loop);
        int idle = 0;
        while (loop.unfinished.get() > 0) {
            idle = helpLoopAfter(loop.serial) ? 0 : pause(idle);
        }
        switch (loop.failure.get()) {
            case null -> {}
            case Error error -> throw error;
            case Throwable exception -> throw (RuntimeException) exception;
        }
    }

    /** The body of a loop over a range of indexes. */
    public interface Range {
        void run(int from, int to);
    }

    /** Splits a quick loop over a long array into ranges, and shares those among the cores. */
    public static void forRanges(int length, Range body) {
        forEach(
                Math.ceilDiv(length, RANGE),
                part -> body.run(part * RANGE, (int) Math.min(length, (part + 1L) * RANGE)));
    }

    /** As {@link #forEach}, with the body's results in order. */
    public static <T> List<T> map(int count, IntFunction<T> body) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
        forEach(count, index -> results.set(index, body.apply(index)));
        return IntStream.range(0, count).mapToObj(results::get).toList();
    }

    /** Waits a moment, more patiently the longer the wait has been, and returns the count for the next call. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding lets the awaited thread run on a crowded machine.
    public static int pause(int count) {
        if (count < SPINS) {
            Thread.onSpinWait();
        } else if (count < SPINS + YIELDS) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(NAP_NANOS);
            return count;
        }
        return count + 1;
    }

    private static void serve() {
        int idle = 0;
        while (true) {
            idle = helpLoopAfter(0) ? 0 : pause(idle);
            if (idle == SPINS + YIELDS && OPEN.isEmpty()) {
                LockSupport.park();
                idle = 0;
            }
        }
    }

    private static boolean helpLoopAfter(long serial) {
        if (!OPEN.isEmpty()) {
            for (Loop loop : OPEN) {
                if (loop.serial > serial && loop.runNext()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static final class Loop {
        final long serial = LOOPS.incrementAndGet();
        final AtomicInteger next = new AtomicInteger();
        final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        final AtomicInteger unfinished;
        final int count;
        final IntConsumer body;

        Loop(int count, IntConsumer body) {
            this.count = count;
            this.body = body;
            this.unfinished = new AtomicInteger(count);
        }

        boolean runNext() {
            int index = next.get() < count ? next.getAndIncrement() : count;
            if (index >= count) {
                return false;
            }
            try {
                body.accept(index);
            } catch (RuntimeException | Error e) {
                failure.compareAndSet(null, e);
            }
            unfinished.decrementAndGet();
            return true;
        }
    }
}
