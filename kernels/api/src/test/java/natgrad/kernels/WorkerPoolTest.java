package natgrad.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
    @Property(tries = 30, seed = "8")
    void runsEachItemOfNestedLoopsOnce(@ForAll @IntRange(max = 9) int outer, @ForAll @IntRange(max = 200) int inner) {
        AtomicIntegerArray runs = new AtomicIntegerArray(outer * inner);
        WorkerPool.forEach(outer, i -> WorkerPool.forEach(inner, j -> runs.incrementAndGet(i * inner + j)));
        assertThat(IntStream.range(0, runs.length())
                        .filter(i -> runs.get(i) == 1)
                        .count())
                .isEqualTo(runs.length());
    }

    @Test
    void anItemMayWaitForTheOneBefore() {
        AtomicInteger turn = new AtomicInteger();
        WorkerPool.forEach(100, item -> {
            int waited = 0;
            while (turn.get() < item) {
                waited = WorkerPool.pause(waited);
            }
            turn.incrementAndGet();
        });
        assertThat(turn).hasValue(100);
    }

    @Test
    void rethrowsAFailure() {
        assertThatThrownBy(() -> WorkerPool.forEach(20, item -> Objects.checkIndex(item, 19)))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }
}
