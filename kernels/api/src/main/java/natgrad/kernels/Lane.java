package natgrad.kernels;

import java.util.List;

/**
 * Advances one batch of shots at a time, and holds that batch's traces. Different lanes may run on different threads,
 * each with its own store. A gather is one trace after another.
 *
 * <p>A sweep is {@link #begin}, then {@link #advance} over each segment, then {@link #record} or {@link #image}. For
 * each shot, a store holds checkpoints of the whole wavefield, and after them the background q of one segment. So a
 * segment's q overwrites any checkpoint beyond those that it counts.
 */
public interface Lane {
    /** What a sweep does besides the step itself. */
    enum Kind {
        /** Fires the sources and records. */
        FORWARD,
        /** The same, and keeps q in the store. */
        STORING,
        /** Fires the sources and keeps q, but leaves the records alone. */
        REPLAY,
        /** Fires the sources, and neither records nor keeps anything. */
        CATCH_UP,
        /** Adds m q to the field at each stored step, and records. */
        BORN,
        /** Sends the traces back in time, and sums that field times q over stored steps. */
        ADJOINT;

        public boolean fires() {
            return this != BORN && this != ADJOINT;
        }

        public boolean records() {
            return this == FORWARD || this == STORING || this == BORN;
        }

        public boolean usesStore() {
            return this != FORWARD && this != CATCH_UP;
        }
    }

    /** A new batch may overwrite the traces. */
    void load(List<GridShot> batch);

    /** Puts the wavefield at rest. Only an adjoint clears the image, and turns the traces into records. */
    void begin(Kind kind);

    /** Makes a segment's steps: backwards for an adjoint.  */
    void advance(Kind kind, Segment segment, int store);

    /** Copies the wavefield into one of a store's checkpoints. */
    void save(int store, int checkpoint);

    void restore(int store, int checkpoint);

    /** Turns what the receivers recorded into the traces. */
    void record();

    /** The adjoint sweep's image, summed over the shots. */
    float[] image();

    /** Multiplies the traces by their shots' {@link GridShot#gates}. */
    void gate();

    /** Filters each trace in place. */
    void filter(SpectralFilter filter);

    /** The sum of the squares of all samples. */
    double energy();

    /** A copy of each shot's gather, times a factor. */
    List<float[]> gathers(double scale);

    /** Replaces the traces with these, times a factor. */
    void setGathers(List<float[]> gathers, double scale);
}
