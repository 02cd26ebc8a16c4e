package natgrad.seismic;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.InputException;

/**
 * What was shot and recorded. The pressure obeys u_tt / v² − ρ ∇·(∇u / ρ) = w(t) δ(x − source).
 *
 * @param time when the traces are sampled
 */
public record Survey(List<Shot> shots, Wavelet wavelet, Axis time) {
    /** The most samples in one shot's gather. */
    public static final long LARGEST_GATHER = 1 << 30;

    public Survey {
        shots = List.copyOf(shots);
        if (shots.isEmpty()) {
            throw new InputException("A survey needs at least one shot.");
        }
        for (Shot shot : shots) {
            if ((long) shot.receivers().size() * time.size() > LARGEST_GATHER) {
                throw new InputException(
                        "A shot of %,d receivers by %,d samples exceeds the limit of %,d samples in a gather."
                                + " Sample more coarsely, or split the receivers among several shots.",
                        shot.receivers().size(), time.size(), LARGEST_GATHER);
            }
        }
    }

    /** Whether all shots have the same receivers, so that they can be fired together. */
    public boolean sharesReceivers() {
        return shots.stream()
                .allMatch(
                        shot -> shot.receivers().coincidesWith(shots.getFirst().receivers()));
    }

    /** Every shot's sources, in order. */
    public Spread allSources() {
        return new Spread(shots.stream()
                .flatMap(shot -> shot.sources().positions().stream())
                .toList());
    }

    public int gatherSize(Shot shot) {
        return shot.receivers().size() * time.size();
    }
}
