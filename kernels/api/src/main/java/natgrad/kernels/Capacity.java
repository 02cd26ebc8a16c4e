package natgrad.kernels;

import java.util.List;

/**
 * The most that a propagator will be asked to hold.
 *
 * @param batch shots that a lane advances together
 * @param stores stored background wavefields, each of one batch
 * @param probes source or receiver probes in a shot
 * @param receivers receivers in a shot
 */
public record Capacity(int lanes, int batch, int stores, int probes, int receivers) {
    public boolean holds(List<GridShot> shots) {
        return shots.size() <= batch
                && shots.stream()
                        .allMatch(shot -> shot.sources().count() <= probes
                                && shot.receivers().count() <= probes
                                && shot.receivers().points() <= receivers);
    }
}
