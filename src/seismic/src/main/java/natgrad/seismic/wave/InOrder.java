package natgrad.seismic.wave;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Hands results on in the order of their indexes, whichever thread finishes first, so that sums repeat to the bit. */
final class InOrder<T> {
    private final Map<Integer, T> waiting = new HashMap<>();
    private final Consumer<T> consumer;
    private int next;

    InOrder(Consumer<T> consumer) {
        this.consumer = consumer;
    }

    synchronized void accept(int index, T result) {
        waiting.put(index, result);
        for (T ready = waiting.remove(next); ready != null; ready = waiting.remove(++next)) {
            consumer.accept(ready);
        }
    }
}
