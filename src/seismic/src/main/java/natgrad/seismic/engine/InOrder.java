package natgrad.seismic.engine;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Hands results on in the order of their indexes, whichever thread finishes first, so that sums repeat to the bit. A
 * result may be a whole image, so a thread that is too far ahead waits.
 */
final class InOrder<T> {
    private final Map<Integer, T> waiting = new HashMap<>();
    private final Consumer<T> consumer;
    private final int mostWaiting;
    private int next;
    private boolean abandoned;

    /** Every index below one that is given must already be some thread's work. */
    InOrder(Consumer<T> consumer, int mostWaiting) {
        this.consumer = consumer;
        this.mostWaiting = mostWaiting;
    }

    synchronized void accept(int index, T result) {
        try {
            while (index > next + mostWaiting && !abandoned) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for an earlier shot.", e);
        }
        waiting.put(index, result);
        for (T ready = waiting.remove(next); ready != null; ready = waiting.remove(++next)) {
            consumer.accept(ready);
        }
        notifyAll();
    }

    /** After a failure, lets go of the threads that wait for a result that will never come. */
    synchronized void abandon() {
        abandoned = true;
        notifyAll();
    }

    synchronized boolean isAbandoned() {
        return abandoned;
    }
}
