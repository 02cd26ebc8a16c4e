package natgrad.pinn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import natgrad.core.InputException;

/**
 * The derivatives that pass through the network together: those a residual asks for, and every lower one they rest on.
 * Each is named by its sorted axes, and channel 0 is the value.
 */
final class Channels {
    static final int HIGHEST_ORDER = 6;

    /**
     * One term of Faà di Bruno's formula: the channel {@code target} of σ(z) gains {@code count} times σ's derivative
     * of order {@code factors.size()}, times those channels of z.
     */
    record Product(int target, List<Integer> factors, int count) {}

    private final List<List<Integer>> names = new ArrayList<>();
    private final Map<List<Integer>, Integer> indices = new HashMap<>();
    private final List<Product> products = new ArrayList<>();

    /** Finds what a condition asks for by running it at each of its points. */
    Channels(Condition condition) {
        include(List.of());
        Term placeholder = new Term(1, new double[0]);
        for (double[] point : condition.points()) {
            Objects.requireNonNull(condition.residual().apply(new Field(point, axes -> {
                include(name(axes));
                return placeholder;
            })));
        }
    }

    int count() {
        return names.size();
    }

    List<Integer> axes(int channel) {
        return names.get(channel);
    }

    int index(int[] axes) {
        Integer index = indices.get(name(axes));
        if (index == null) {
            throw new InputException("A residual must ask for the same derivatives each time it is called at a point.");
        }
        return index;
    }

    int order() {
        return names.stream().mapToInt(List::size).max().orElseThrow();
    }

    List<Product> products() {
        return products;
    }

    private static List<Integer> name(int[] axes) {
        return Arrays.stream(axes).sorted().boxed().toList();
    }

    private int include(List<Integer> name) {
        Integer known = indices.get(name);
        if (known != null) {
            return known;
        }
        if (name.size() > HIGHEST_ORDER) {
            throw new InputException(
                    "A residual asks for a derivative of order %d, but the limit is %d.", name.size(), HIGHEST_ORDER);
        }
        int channel = names.size();
        names.add(name);
        indices.put(name, channel);
        Map<List<Integer>, Integer> counts = new LinkedHashMap<>();
        for (List<List<Integer>> partition : partitions(name)) {
            counts.merge(partition.stream().map(this::include).sorted().toList(), 1, Integer::sum);
        }
        counts.forEach((factors, count) -> products.add(new Product(channel, factors, count)));
        return channel;
    }

    /** Every way to split the axes into groups, each group in order. */
    private static List<List<List<Integer>>> partitions(List<Integer> axes) {
        if (axes.isEmpty()) {
            return List.of(List.of());
        }
        List<List<List<Integer>>> result = new ArrayList<>();
        for (List<List<Integer>> earlier : partitions(axes.subList(0, axes.size() - 1))) {
            for (int joined = 0; joined <= earlier.size(); joined++) {
                List<List<Integer>> groups = new ArrayList<>(earlier);
                List<Integer> group = new ArrayList<>(joined < earlier.size() ? groups.remove(joined) : List.of());
                group.add(axes.getLast());
                groups.add(group);
                result.add(groups);
            }
        }
        return result;
    }
}
