package natgrad.kernels;

import java.util.List;

/**
 * The most that a propagator will be asked to hold.
 *
 * @param batch shots that a lane advances together
 * @param stores stored background wavefields, each of one batch
 * @param probes source or receiver probes in a shot
 * @param receivers receivers in a shot
 * @param segments parts of a sweep, of which a store holds one at a time
 */
public record Capacity(int lanes, int batch, int stores, int probes, int receivers, int segments) {
    /** One at the start of each segment, and one for the sweep that a replay interrupts. */
    public int checkpoints() {
        return segments == 1 ? 0 : segments + 1;
    }

    /** The windows of the longest segment. */
    public int storedWindows(Scheme scheme) {
        return Math.ceilDiv(scheme.windows(), segments);
    }

    public boolean holds(List<GridShot> shots) {
        return shots.size() <= batch
                && shots.stream()
                        .allMatch(shot -> shot.sources().count() <= probes
                                && shot.receivers().count() <= probes
                                && shot.receivers().points() <= receivers);
    }
}
