package natgrad.seismic.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.linear.Vectors;

/** Ranks as threads, so that tests of what they compute need no launcher. */
public record ThreadRanks(int rank, int size, Object[] board, Phaser meeting) implements Ranks {
    /** Each rank's result. */
    public static <T> List<T> run(int size, Function<Ranks, T> work) {
        Object[] board = new Object[size];
        Phaser meeting = new Phaser(size);
        return IntStream.range(0, size)
                .mapToObj(rank -> CompletableFuture.supplyAsync(
                        () -> {
                            try {
                                return work.apply(new ThreadRanks(rank, size, board, meeting));
                            } finally {
                                meeting.arriveAndDeregister();
                            }
                        },
                        task -> Thread.ofPlatform().start(task)))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
    }

    private Object[] exchange(Object own) {
        board[rank] = own;
        meeting.arriveAndAwaitAdvance();
        Object[] all = board.clone();
        assertThat(meeting.getRegisteredParties()).as("ranks still at work").isEqualTo(size);
        meeting.arriveAndAwaitAdvance();
        return all;
    }

    @Override
    public double[] sum(double[] values) {
        double[] sum = Stream.of(exchange(values.clone()))
                .map(double[].class::cast)
                .reduce((a, b) -> Vectors.add(a, 1, b))
                .orElseThrow();
        System.arraycopy(sum, 0, values, 0, sum.length);
        return values;
    }

    @Override
    public void broadcast(int root, MemorySegment bytes) {
        bytes.copyFrom(MemorySegment.ofArray((byte[]) exchange(bytes.toArray(ValueLayout.JAVA_BYTE))[root]));
    }
}
