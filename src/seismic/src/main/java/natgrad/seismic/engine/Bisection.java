package natgrad.seismic.engine;

import java.util.function.LongPredicate;

/** Bisection. */
final class Bisection {
    private Bisection() {}

    /** The last value up to the most at which a test holds. It is taken to hold at the least, and once failed to fail on. */
    static long last(long least, long most, LongPredicate holds) {
        long low = least;
        long high = most;
        while (low < high) {
            long middle = high - (high - low) / 2;
            if (holds.test(middle)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
