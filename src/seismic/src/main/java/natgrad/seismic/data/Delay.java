package natgrad.seismic.data;

import natgrad.seismic.engine.WindowedSinc;

/** Moves a trace in time. */
public final class Delay {
    private static final WindowedSinc SINC = new WindowedSinc(8, 6.31);

    private Delay() {}

    /** So many samples of a trace that is moved later by a number of samples, which may be a fraction. */
    public static float[] of(float[] trace, double delay, int size) {
        int whole = (int) Math.floor(delay);
        int reach = delay == whole ? 0 : (int) SINC.radius();
        float[] result = new float[size];
        for (int tap = -reach; tap <= reach; tap++) {
            float weight = (float) SINC.at(tap - (delay - whole));
            int lag = whole + tap;
            for (int i = Math.max(0, lag); i < Math.min(size, trace.length + lag); i++) {
                result[i] += weight * trace[i - lag];
            }
        }
        return result;
    }
}
