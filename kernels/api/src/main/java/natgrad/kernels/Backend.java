package natgrad.kernels;

/** A device that propagates waves, or several that work as one. */
public interface Backend {
    /** What {@code --device} calls it. */
    String id();

    String description();

    boolean isGpu();

    /** The same in all the processes of a machine that see this device, whatever id each gives it. */
    default String card() {
        return id();
    }

    /** The bytes that a propagator may take on each device. */
    long memory();

    /** How many lanes can usefully run at once. */
    int lanes();

    /** Whether any lane can use any store. If not, store s belongs to lane s modulo the capacity's lanes. */
    default boolean sharesStores() {
        return true;
    }

    /** The most shots that one lane can usefully advance together, or 0 if not even one fits the device's arrays. */
    int largestBatch(Scheme scheme, Capacity.Points points);

    /** About how many cells each step must advance to keep the device busy. Fewer take no less time. */
    default long cellsToFill() {
        return 0;
    }

    /** What one checkpoint of one shot takes in a store. */
    long checkpointBytes(Scheme scheme);

    /** The most memory that {@link #open} would take on any one device. It grows by what is added to the stores. */
    long bytes(Scheme scheme, Capacity capacity);

    /** The most of the host's memory that it would take. */
    long hostBytes(Scheme scheme, Capacity capacity);

    /** This device, made to run any scheme the way that it would run this one, so that a small test can stand for a job. */
    default Backend asFor(Scheme scheme, Capacity capacity) {
        return this;
    }

    Propagator open(Scheme scheme, Capacity capacity);
}
