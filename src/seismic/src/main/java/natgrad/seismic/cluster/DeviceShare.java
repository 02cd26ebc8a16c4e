package natgrad.seismic.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import natgrad.core.linear.Vectors;
import natgrad.kernels.Backend;
import natgrad.kernels.DeviceGroup;

/**
 * Deals a machine's devices to its ranks. A scheduler may show each rank other cards under the same numbers, so ranks
 * compare which cards they see.
 */
public final class DeviceShare {
    private DeviceShare() {}

    /** This rank's share of the devices that it sees, as one backend. Every rank must call it. */
    public static Backend of(List<Backend> devices, Ranks ranks, Machine machine) {
        double[] cards = Vectors.of(
                devices.size(),
                index -> 0x1p32 * machine.firstRank()
                        + Integer.toUnsignedLong(devices.get(index).card().hashCode()));
        List<List<Double>> seen = ranks.pool(Map.of(ranks.rank(), List.of(cards))).stream()
                .map(row -> IntStream.range(0, row.length).mapToObj(i -> row[i]).toList())
                .toList();
        List<Integer> own = dealt(seen, ranks.rank());
        List<Double> taken = IntStream.range(0, seen.size())
                .boxed()
                .flatMap(rank -> dealt(seen, rank).stream().map(seen.get(rank)::get))
                .toList();
        int sharers = own.stream()
                .mapToInt(index -> Collections.frequency(taken, cards[index]))
                .max()
                .orElseThrow();
        return DeviceGroup.of(own.stream().map(devices::get).toList(), sharers);
    }

    /** Ranks that see the same cards take them in turn. Where the cards are too few, ranks are dealt to them instead. */
    private static List<Integer> dealt(List<List<Double>> seen, int rank) {
        List<Double> cards = seen.get(rank);
        int place = Collections.frequency(seen.subList(0, rank), cards);
        int hands = Math.min(Collections.frequency(seen, cards), cards.size());
        return IntStream.range(0, cards.size())
                .filter(index -> index % hands == place % hands)
                .boxed()
                .toList();
    }
}
