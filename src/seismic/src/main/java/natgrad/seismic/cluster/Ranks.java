package natgrad.seismic.cluster;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/**
 * The processes that share a survey. Shots are dealt to them in turn, which evens out their cost. All run the same
 * program, and each must make the same calls that exchange values, in the same order and one at a time.
 */
public interface Ranks {
    Ranks ALONE = new Ranks() {
        @Override
        public int rank() {
            return 0;
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public double[] sum(double[] values) {
            return values;
        }

        @Override
        public void broadcast(int root, MemorySegment bytes) {}
    };

    int rank();

    int size();

    /** Replaces the values with their sums over the ranks, and returns them. Every rank gets the same bits. */
    double[] sum(double[] values);

    /** Replaces the bytes with the root's. */
    void broadcast(int root, MemorySegment bytes);

    /** The first rank writes the results. */
    default boolean isFirst() {
        return rank() == 0;
    }

    default int owner(int shot) {
        return shot % size();
    }

    default boolean owns(int shot) {
        return owner(shot) == rank();
    }

    /** The indexes of this rank's shots, out of so many. */
    default int[] share(int shots) {
        return IntStream.range(0, shots).filter(this::owns).toArray();
    }

    default void requireShotEach(int shots) {
        if (shots < size()) {
            throw new InputException(
                    "There are more ranks (%,d) than shots (%,d), and a shot cannot be split. Start at most %,d.",
                    size(), shots, shots);
        }
    }

    /** Waits for the others. Before long work, it finds out whether one of them has already failed. */
    default void meet() {
        sum(new double[0]);
    }

    default double sum(double value) {
        return sum(new double[] {value})[0];
    }

    /** Each rank's value. */
    default double[] ofEach(double value) {
        return sum(Vectors.of(size(), rank -> rank == rank() ? value : 0));
    }

    /** The root's vector. What the others give is ignored. */
    default double[] from(int root, double[] vector) {
        int length = from(root, vector.length);
        double[] shared = rank() == root ? vector : new double[length];
        broadcast(root, MemorySegment.ofArray(shared));
        return shared;
    }

    default int from(int root, int value) {
        int[] shared = {value};
        broadcast(root, MemorySegment.ofArray(shared));
        return shared[0];
    }

    default List<double[]> from(int root, List<double[]> vectors) {
        return IntStream.range(0, from(root, vectors.size()))
                .mapToObj(i -> from(root, rank() == root ? vectors.get(i) : new double[0]))
                .toList();
    }

    /** Takes the rows that this rank has for each of its shots, and gives every rank all rows in the shots' order. */
    default List<double[]> pool(Map<Integer, List<double[]>> own) {
        List<Integer> shots = List.copyOf(own.keySet());
        Map<Integer, List<double[]>> all = new TreeMap<>();
        for (int root = 0; root < size(); root++) {
            for (double shot : from(root, Vectors.of(shots.size(), shots::get))) {
                all.put((int) shot, from(root, own.getOrDefault((int) shot, List.of())));
            }
        }
        return all.values().stream().flatMap(List::stream).toList();
    }

    /** The same for these shots, each of whose rows are made by its owner. */
    default List<double[]> pool(IntStream shots, IntFunction<List<double[]>> rows) {
        return pool(shots.filter(this::owns).boxed().collect(Collectors.toMap(shot -> shot, rows::apply)));
    }
}
