package natgrad.kernels;

import java.util.List;

/**
 * Advances one batch of shots at a time, and holds that batch's traces. Different lanes may run on different threads,
 * each with its own store. A gather is one trace after another.
 */
public interface Lane {
    /** Passed to {@link #forward} to keep nothing. */
    int NO_STORE = -1;

    void load(List<GridShot> batch);

    /** Fires the sources, records the traces, and keeps the background q in a store. */
    void forward(int store);

    /** Adds m q to the field at each stored step, and records the traces. */
    void born(int store);

    /** Sends the traces back in time, and returns the sum of that field times q over stored steps and shots. */
    float[] adjoint(int store);

    /** The sum of q² over stored steps and shots. */
    float[] illumination(int store);

    /** Filters each trace in place. */
    void filter(SpectralFilter filter);

    /** The sum of the squares of all samples. */
    double energy();

    /** A copy of each shot's gather. */
    List<float[]> gathers();

    /** Replaces the traces. The lane may overwrite these arrays. */
    void setGathers(List<float[]> gathers);
}
