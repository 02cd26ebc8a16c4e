package natgrad.kernels;

/** A device that propagates waves. */
public interface Backend {
    /** What {@code --device} calls it. */
    String id();

    String description();

    boolean isGpu();

    /** The bytes that a propagator may take. */
    long memory();

    /** How many lanes can usefully run at once. */
    int lanes();

    /** The most shots that one lane can usefully advance together, or 0 if not even one fits the device's arrays. */
    int largestBatch(Scheme scheme, Capacity capacity);

    /** The most memory that {@link #open} would take. */
    long bytes(Scheme scheme, Capacity capacity);

    Propagator open(Scheme scheme, Capacity capacity);
}
