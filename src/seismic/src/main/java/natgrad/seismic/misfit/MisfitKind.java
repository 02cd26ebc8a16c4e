package natgrad.seismic.misfit;

/** The misfits that a job can name. All have the units of ½‖residual‖². */
public enum MisfitKind {
    /** Least squares, with each sample weighted by the inverse of the residual's power around it. */
    WEIGHTED,
    /** Half the sum of squares. */
    L2,
    /** Squares for small residuals and sizes for large ones, so that spikes and bad traces pull less. */
    HUBER,
    /** One minus each pair of traces' correlation coefficient, which ignores their amplitudes. */
    CORRELATION,
    /** Least squares on the traces' envelopes, which have no cycles to skip. */
    ENVELOPE,
    /** The squared Wasserstein distance between each pair of traces, shifted to be positive. */
    W2;

    /** The misfit for traces of so many samples, whose dominant period is also given in samples. */
    public Misfit on(int samples, double period) {
        return switch (this) {
            case WEIGHTED -> new LocalVariance(samples, period);
            case L2 -> new Huber(samples, false);
            case HUBER -> new Huber(samples, true);
            case CORRELATION -> new Correlation(samples);
            case ENVELOPE -> new Envelope(samples);
            case W2 -> new TraceTransport(samples);
        };
    }

    /** Whether the misfit of shots fired together with random signs stands for the sum of their own misfits. */
    public boolean suitsEncoding() {
        return this == WEIGHTED || this == L2;
    }
}
