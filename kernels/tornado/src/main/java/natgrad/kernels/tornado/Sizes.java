package natgrad.kernels.tornado;

import java.util.stream.LongStream;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Capacity;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.Scheme;
import natgrad.kernels.SpectralFilter;

/**
 * The lengths of one shot's arrays on the device, and how the stores are split among banks.
 *
 * <p>The stores lie end to end in one range of floats, which is cut into pages, one for each bank. A window's q lies
 * wholly in the bank where it starts, so each bank but the last has that much room beyond its page.
 *
 * @param longestArray the most floats in one of the device's arrays
 */
record Sizes(Scheme scheme, Capacity capacity, long longestArray) {
    /** Arrays are indexed by {@code int}, and begin with a header. Grids of threads are rounded up, too. */
    static final long MOST_ELEMENTS = Integer.MAX_VALUE - 4096;

    /** Along the last axis of a CUDA grid. */
    private static final int MOST_GROUPS = 65_535;

    /** A checkpoint: both time levels and the memory variables. */
    static long state(Scheme scheme) {
        return 2 * Shape.field(scheme) + Shape.layers(scheme);
    }

    long probeIndex() {
        return 2L * (ProbeKernel.ROW_START + scheme.slabs() * scheme.rows() + 1 + probes());
    }

    long probeWeights() {
        return 2L * probes() * InterpolationWeights.WIDTH + scheme.steps();
    }

    int probes() {
        return capacity.points().probes();
    }

    int receivers() {
        return capacity.points().receivers();
    }

    int links() {
        return capacity.points().links();
    }

    long records() {
        return (long) scheme.steps() * probes();
    }

    long sampled() {
        return (long) scheme.samples() * probes();
    }

    long traces() {
        return (long) scheme.samples() * receivers();
    }

    int pairs() {
        return Math.ceilDiv(receivers(), 2);
    }

    int fftSize() {
        return SpectralFilter.sizeFor(scheme.samples());
    }

    long spectra() {
        return 2L * pairs() * fftSize();
    }

    long potentials() {
        return scheme.hasDensity() ? (long) scheme.axes().size() * scheme.cells() : 0;
    }

    /** The length of an array that holds this much for each shot of a batch. */
    int batched(long perShot) {
        return Math.toIntExact(perShot * capacity.batch());
    }

    private long longestPerShot() {
        return LongStream.of(
                        2 * Shape.field(scheme),
                        Shape.layers(scheme),
                        ActiveRegion.length(scheme),
                        probeIndex(),
                        probeWeights(),
                        records(),
                        sampled(),
                        spectra(),
                        links() + 1L + Math.max(probes(), receivers()))
                .max()
                .orElseThrow();
    }

    /** In floats, of the arrays that only kernels touch. */
    long longestWorking() {
        return Math.max(capacity.batch() * longestPerShot(), bank(0));
    }

    /** The same, in arrays so short that the stores take at least two banks, if the other arrays allow it. */
    Sizes inSeveralBanks() {
        long others = Math.max(capacity.batch() * longestPerShot(), potentials() + profiles());
        return new Sizes(scheme, capacity, Math.max(others, stores() / 2 + overhang()));
    }

    /** The most shots whose arrays the device can have. Their two time levels fit in one, so a window of them leaves half a bank for its page. */
    int largestBatch() {
        if (potentials() + profiles() > longestArray) {
            return 0;
        }
        long threadsPerShot = scheme.isVolume() ? scheme.slabs() : 1;
        return (int) Math.min(longestArray / longestPerShot(), MOST_GROUPS / threadsPerShot);
    }

    private long profiles() {
        return 2L * Scheme.COLUMN
                + scheme.axes().stream()
                        .mapToLong(axis -> Shape.NODE * (axis.size() + 1L))
                        .sum();
    }

    /** The cells of q in one float's room. */
    int cellsPerFloat() {
        return Float.BYTES / capacity.stores().cellBytes();
    }

    /** One store, for the whole batch, in whole cache lines. */
    long store() {
        return Math.ceilDiv(capacity.stores().bytes(), Scheme.COLUMN * Float.BYTES) * Scheme.COLUMN * capacity.batch();
    }

    private long overhang() {
        return (long) capacity.batch() * scheme.cells() / cellsPerFloat();
    }

    long page() {
        long bank = Math.min(longestArray, MOST_ELEMENTS / cellsPerFloat());
        return Math.max(1, (bank - overhang()) / Scheme.COLUMN) * Scheme.COLUMN;
    }

    private long stores() {
        return capacity.stores().count() * store();
    }

    long banks() {
        return Math.max(1, Math.ceilDiv(stores(), page()));
    }

    /** In floats. */
    long bank(long index) {
        return Math.clamp(stores() - index * page(), 1, page() + overhang());
    }

    /** The elements of the arrays that are transferred, on the device and again on the host. */
    long staged() {
        return capacity.batch() * (geometry() + 2 * traces() + receivers())
                + 3L * scheme.cells()
                + 3L * fftSize()
                + Control.length(scheme);
    }

    private long geometry() {
        return ActiveRegion.length(scheme) + probeIndex() + probeWeights() + 4L * links() + probes() + receivers() + 2;
    }

    /** The elements of the arrays that are uploaded once. */
    long constant() {
        return potentials()
                + profiles()
                + 4L * scheme.resampler().entries()
                + scheme.steps()
                + scheme.samples()
                + 2L * fftSize();
    }

    /** The elements of the arrays that only kernels touch. */
    long working() {
        long perShot = state(scheme) + geometry() + records() + sampled() + 2 * traces() + spectra() + scheme.cells();
        return capacity.batch() * perShot + 2L * scheme.cells() + stores() + (banks() - 1) * overhang();
    }
}
