package natgrad.kernels;

/**
 * What some work asked of a device, by its runtime's own profiler.
 *
 * @param sent the bytes copied to the device
 * @param fetched the bytes copied back
 */
public record Traffic(long launches, long sent, long fetched) {
    public static final Traffic NONE = new Traffic(0, 0, 0);

    public Traffic plus(Traffic other) {
        return new Traffic(launches + other.launches, sent + other.sent, fetched + other.fetched);
    }
}
