package natgrad.seismic.io;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The traces that share a field record and a source position, in the file's order. */
public record RecordedShot(long fieldRecord, Location source, List<Receiver> receivers) {
    /**
     * One trace of a shot.
     *
     * @param trace the index in the file, from 0
     * @param delay the time of the first sample, in seconds
     * @param dead whether the header flags the trace as dead, in which case its location may be anything
     */
    public record Receiver(int trace, Location location, double delay, boolean dead) {}

    /** One shot for each source position, with the traces of all the records that were shot there. */
    public static List<RecordedShot> merged(List<RecordedShot> shots) {
        Map<Location, RecordedShot> bySource = new LinkedHashMap<>();
        for (RecordedShot shot : shots) {
            bySource.computeIfAbsent(
                            shot.source, source -> new RecordedShot(shot.fieldRecord, source, new ArrayList<>()))
                    .receivers
                    .addAll(shot.receivers);
        }
        return List.copyOf(bySource.values());
    }

    /** Where the live receivers lie. If they are to be stacked, each place comes once. */
    public List<Location> places(boolean stacked) {
        Stream<Location> places = live().stream().map(Receiver::location);
        return (stacked ? places.distinct() : places).toList();
    }

    /** The receivers that are not flagged as dead. */
    public List<Receiver> live() {
        return receivers.stream().filter(receiver -> !receiver.dead()).toList();
    }
}
