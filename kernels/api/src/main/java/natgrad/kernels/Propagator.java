package natgrad.kernels;

import java.util.function.IntConsumer;

/**
 * A backend's memory and compiled kernels for one {@link Scheme}. Wavefields never leave it. Fields on the grid are
 * passed row by row, and must not be changed afterwards. All amplitudes should peak near 1: values below about 1e-18
 * are not significant.
 */
public interface Propagator extends AutoCloseable {
    /** Sets the scheme's c for all lanes. None may be running. */
    void setMedium(float[] medium);

    /** Sets the m of a Born sweep for all lanes. None may be running. */
    void setScatterer(float[] scatterer);

    Lane lane(int index);

    /** Runs the body for so many lanes at once, and rethrows a failure once all have ended. */
    default void inLanes(int count, IntConsumer body) {
        WorkerPool.forEach(count, body);
    }

    /** Does some work on this propagator under its device's profiler. */
    default Traffic profile(Runnable work) {
        throw new UnsupportedOperationException("This backend has no profiler.");
    }

    @Override
    void close();
}
