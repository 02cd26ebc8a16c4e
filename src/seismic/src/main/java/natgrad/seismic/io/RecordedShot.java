package natgrad.seismic.io;

import java.util.List;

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

    /** The receivers that are not flagged as dead. */
    public List<Receiver> live() {
        return receivers.stream().filter(receiver -> !receiver.dead()).toList();
    }
}
