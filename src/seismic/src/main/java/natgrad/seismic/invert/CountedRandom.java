package natgrad.seismic.invert;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A seeded generator whose whole state is the number of its draws. */
final class CountedRandom implements RandomGenerator {
    private final RandomGenerator source;
    private long draws;

    CountedRandom(long seed, long skipped) {
        this.source = new SplittableRandom(seed);
        while (draws < skipped) {
            nextLong();
        }
    }

    long draws() {
        return draws;
    }

    @Override
    public long nextLong() {
        draws++;
        return source.nextLong();
    }

    @Override
    public int nextInt() {
        draws++;
        return source.nextInt();
    }
}
