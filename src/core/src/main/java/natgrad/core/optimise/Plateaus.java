package natgrad.core.optimise;

/**
 * Counts the times that a noisy loss stops falling. Losses are averaged over windows, which lengthen as the run goes
 * on, since progress slows and the noise does not.
 */
public final class Plateaus implements Resumable {
    /** A window that has not lowered the mean loss by this share is a plateau. */
    private static final double LEAST_FALL = 0.005;

    /** A window is this share of the iterations before it. */
    private static final double GROWTH = 0.3;

    private final int shortestWindow;
    private final int most;
    private double previousMean = Double.POSITIVE_INFINITY;
    private double sum;
    private int inWindow;
    private int before;
    private int count;

    /** The count stops at {@code most}. */
    public Plateaus(int shortestWindow, int most) {
        this.most = most;
        this.shortestWindow = shortestWindow;
    }

    /** Takes an iteration's loss. */
    public void add(double loss) {
        sum += loss;
        if (++inWindow >= shortestWindow * Math.max(1, Math.round(GROWTH * before / shortestWindow))) {
            double mean = sum / inWindow;
            count += count < most && mean > previousMean - LEAST_FALL * Math.abs(mean) ? 1 : 0;
            previousMean = mean;
            before += inWindow;
            inWindow = 0;
            sum = 0;
        }
    }

    public int count() {
        return count;
    }

    @Override
    public void exchange(StateSerialiser state) {
        previousMean = state.keep(previousMean);
        sum = state.keep(sum);
        inWindow = state.keep(inWindow);
        before = state.keep(before);
        count = state.keep(count);
    }
}
