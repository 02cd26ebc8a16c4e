package natgrad.seismic.wave;

import java.util.Optional;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.kernels.Scheme;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;

/** Every choice behind a solve, made once. Results repeat to the bit for the same plan on the same device. */
public final class Plan {
    /** Below this many points in the shortest wavelength, no stencil keeps the traces right. */
    private static final double FEWEST_POINTS = 3;

    private static final double GIGABYTE = 1e9;

    final Backend backend;
    final Discretisation discrete;
    final Capacity capacity;

    private final Numerics requested;

    /** Checks the job and fits it to the backend's memory, without yet taking any. */
    public Plan(
            Backend backend, Domain domain, Survey survey, VelocityRange range, Numerics numerics, Workload workload) {
        requireFineEnough(domain, survey.wavelet(), range.slowest());
        this(backend, new Discretisation(domain, survey, range, numerics, workload.isStoring()), numerics, workload);
    }

    private Plan(Backend backend, Discretisation discrete, Numerics numerics, Workload workload) {
        this.backend = backend;
        this.discrete = discrete;
        this.requested = numerics;
        this.capacity = fit(backend, discrete, numerics, workload);
    }

    /** A plan with these settings for one band of the survey, on a grid that the caller has matched to that band. */
    public Plan forBand(Domain domain, Survey band, Workload workload) {
        // A pinned step or stride is the most that any band takes, since whitening may widen the band.
        double step = Math.min(requested.timeStep(), Math.nextDown(TimeScheme.accuracyLimit(band.wavelet())));
        Numerics numerics = requested.withTimeStep(step).withStride(0);
        Discretisation automatic = new Discretisation(domain, band, discrete.range, numerics, workload.isStoring());
        if (requested.stride() == 0 || requested.stride() >= automatic.time.stride) {
            return new Plan(backend, automatic, numerics, workload);
        }
        numerics = numerics.withStride(requested.stride());
        return new Plan(
                backend,
                new Discretisation(domain, band, discrete.range, numerics, workload.isStoring()),
                numerics,
                workload);
    }

    private static void requireFineEnough(Domain domain, Wavelet wavelet, double slowest) {
        double wavelength = slowest / wavelet.highestFrequency();
        if (wavelength < FEWEST_POINTS * domain.coarsestSpacing()) {
            throw new InputException(
                    "The grid is too coarse, and the traces would be wrong. The wavelet reaches %.3g Hz, which at"
                            + " %.0f m/s leaves %.2f points per wavelength, and %.0f are needed. Use a spacing of %.3g m or"
                            + " less, or lower frequencies.",
                    wavelet.highestFrequency(),
                    slowest,
                    wavelength / domain.coarsestSpacing(),
                    FEWEST_POINTS,
                    0.995 * wavelength / FEWEST_POINTS);
        }
    }

    /** The highest frequency that a grid can carry. */
    public static double highestFrequency(Domain domain, VelocityRange range) {
        return range.slowest() / (FEWEST_POINTS * domain.coarsestSpacing());
    }

    /** Gives up stored wavefields first, then shots in a batch, then lanes, and last cuts time into segments. */
    private static Capacity fit(Backend backend, Discretisation discrete, Numerics numerics, Workload workload) {
        Survey survey = discrete.survey;
        int probes = survey.sharesReceivers()
                ? discrete.placement.sources(survey.allSources()).count()
                : 0;
        int receivers = 0;
        for (Shot shot : survey.shots()) {
            probes = Math.max(probes, discrete.placement.sources(shot.sources()).count());
            probes = Math.max(
                    probes, discrete.placement.receivers(shot.receivers()).count());
            receivers = Math.max(receivers, shot.receivers().size());
        }
        long memory = numerics.memory() > 0 ? numerics.memory() : backend.memory();
        long fewestBytes = Long.MAX_VALUE;
        // Past the square root of the windows, more checkpoints cost more than shorter segments save.
        int mostSegments = workload.isStoring() ? (int) Math.sqrt(discrete.scheme.windows()) : 1;
        for (int segments = 1; segments <= mostSegments; segments++) {
            Capacity least = new Capacity(1, 1, workload.isStoring() ? 1 : 0, probes, receivers, segments);
            Optional<Capacity> roomiest = candidates(backend, discrete.scheme, least, numerics, workload)
                    .filter(capacity -> backend.bytes(discrete.scheme, capacity) <= memory)
                    .findFirst();
            if (roomiest.isPresent()) {
                return roomiest.get();
            }
            fewestBytes = Math.min(fewestBytes, backend.bytes(discrete.scheme, least));
        }
        throw new InputException(
                "One shot needs %.3g GB, and %s has %.3g GB%s. Shorten the record or crop the model.",
                fewestBytes / GIGABYTE,
                backend.id(),
                memory / GIGABYTE,
                fewestBytes <= memory ? " in arrays too small to hold it" : "");
    }

    /** From the roomiest down to the least. */
    private static Stream<Capacity> candidates(
            Backend backend, Scheme scheme, Capacity least, Numerics numerics, Workload workload) {
        int largest = Math.min(workload.shots(), backend.largestBatch(scheme, least));
        // Equal batches, so that the last one does not leave most of its store empty.
        int batch = numerics.batch() > 0 || largest == 0
                ? Math.min(numerics.batch(), largest)
                : Math.ceilDiv(workload.shots(), Math.ceilDiv(workload.shots(), largest));
        Stream.Builder<Capacity> candidates = Stream.builder();
        for (; batch > 0; batch /= 2) {
            int batches = Math.ceilDiv(workload.shots(), batch);
            for (int lanes = Math.min(backend.lanes(), batches); lanes > 0; lanes--) {
                int fewest = lanes * least.stores();
                for (int stores = workload.need() == Problem.Need.JACOBIAN ? batches : fewest;
                        stores >= fewest;
                        stores--) {
                    candidates.add(
                            new Capacity(lanes, batch, stores, least.probes(), least.receivers(), least.segments()));
                }
            }
        }
        return candidates.build();
    }

    /** The parts of a sweep. With more than one, each Born or adjoint sweep replays the background from checkpoints. */
    public int segments() {
        return capacity.segments();
    }

    public Backend backend() {
        return backend;
    }

    public Domain domain() {
        return discrete.domain;
    }

    public Survey survey() {
        return discrete.survey;
    }

    /** The settings that reproduce this plan. */
    public Numerics numerics() {
        return new Numerics(
                2 * discrete.scheme.radius(),
                discrete.time.step,
                discrete.time.stride,
                capacity.batch(),
                bytes(),
                discrete.everyCell);
    }

    /** The shots that keep the device busy. */
    public int shotsAtOnce() {
        return capacity.lanes() * capacity.batch();
    }

    public int steps() {
        return discrete.time.steps;
    }

    /** The cells of the grid with its layers. */
    public int cells() {
        return discrete.space.grid.cells;
    }

    /** In the shortest wavelength, along the coarsest axis. */
    public double pointsPerWavelength() {
        return discrete.range.slowest() / (survey().wavelet().highestFrequency() * domain().coarsestSpacing());
    }

    /** The stencil's relative error in velocity, for the slowest wave at the wavelet's peak frequency. */
    public double dispersion() {
        Wavelet wavelet = survey().wavelet();
        return discrete.space.dispersion(pointsPerWavelength() * wavelet.highestFrequency() / wavelet.peakFrequency());
    }

    /** The most memory that the backend will take. */
    public long bytes() {
        return backend.bytes(discrete.scheme, capacity);
    }

    /** The share of these shots whose backgrounds do not stay stored, and so are propagated again for each product. */
    public double recomputedShare(int shots) {
        if (Math.ceilDiv(shots, capacity.batch()) <= capacity.stores()) {
            return 0;
        }
        return 1 - (double) Math.max(0, capacity.stores() - capacity.lanes()) * capacity.batch() / shots;
    }

    /** Where a batch's background goes. Unless all fit, each lane has a store to reuse, and the rest are kept. */
    int store(int batch, int batches, int lane) {
        if (batches <= capacity.stores()) {
            return batch;
        }
        return batch + capacity.lanes() < capacity.stores() ? batch + capacity.lanes() : lane;
    }
}
