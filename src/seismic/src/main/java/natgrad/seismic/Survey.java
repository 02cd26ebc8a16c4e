package natgrad.seismic;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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

    private static final long MOST_TRACES = 1_000_000_000;

    public Survey {
        shots = List.copyOf(shots);
        if (shots.isEmpty()) {
            throw new InputException("A survey needs at least one shot.");
        }
        long traces = shots.stream().mapToLong(shot -> shot.receivers().size()).sum();
        if (traces > MOST_TRACES) {
            throw new InputException(
                    "The survey has %,d traces, and the limit is %,d. Use fewer shots or receivers.",
                    traces, MOST_TRACES);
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

    /** Whether all shots have the same receivers and gates, so that they can be fired together. */
    public boolean sharesReceivers() {
        return shots.stream()
                .allMatch(
                        shot -> shot.receivers().coincidesWith(shots.getFirst().receivers())
                                && shot.gates().equals(shots.getFirst().gates()));
    }

    /** Every shot's sources, in order. */
    public Spread allSources() {
        return new Spread(shots.stream()
                .flatMap(shot -> shot.sources().positions().stream())
                .toList());
    }

    /** The indexes of up to so many shots, each from the middle of its share of the list. */
    public int[] spreadOut(int most) {
        return spreadOut(IntStream.range(0, shots.size()).toArray(), most);
    }

    /** The same among some of the shots. */
    public static int[] spreadOut(int[] among, int most) {
        int count = Math.min(most, among.length);
        return IntStream.range(0, count)
                .map(i -> among[(int) ((i + 0.5) * among.length / count)])
                .toArray();
    }

    public int mostReceivers() {
        return shots.stream().mapToInt(shot -> shot.receivers().size()).max().orElseThrow();
    }

    public Survey firing(Wavelet other) {
        return new Survey(shots, other, time);
    }

    public int gatherSize(Shot shot) {
        return shot.receivers().size() * time.size();
    }

    /** Returns a shot's gather, after refusing one of the wrong length. */
    public float[] requireGather(Shot shot, float[] gather) {
        if (gather.length != gatherSize(shot)) {
            throw new InputException(
                    "A gather has %,d samples, but its shot has %,d receivers by %,d samples.",
                    gather.length, shot.receivers().size(), time.size());
        }
        return gather;
    }

    /** The size of these shots' gathers. */
    public long bytes(int[] indexes) {
        return Float.BYTES
                * Arrays.stream(indexes)
                        .mapToLong(shot -> gatherSize(shots.get(shot)))
                        .sum();
    }
}
