package natgrad.seismic.engine;

import java.util.List;
import natgrad.core.InputException;
import natgrad.core.problem.Problem;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.seismic.Domain;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;

/** Every choice behind a solve, made once. Results repeat to the bit for the same plan on the same device. */
public final class Plan {
    /** Below this many points in the shortest wavelength, no stencil keeps the traces right. */
    private static final double FEWEST_POINTS = 3;

    /** A frequency in kilohertz that is taken for hertz gives at least 3,000. */
    private static final double MOST_POINTS = 1000;

    final Backend backend;
    final Discretisation discrete;
    final Capacity capacity;

    private final Numerics requested;
    private final Planner planner;
    private final MemoryUse memory;
    private final boolean fusesGradient;
    private final double slowestVelocity;

    /** Checks the job and fits it to the backend's memory, without yet taking any. */
    public Plan(
            Backend backend, Domain domain, Survey survey, VelocityRange range, Numerics numerics, Workload workload) {
        requireSuitedGrid(domain, survey.wavelet(), range.slowest());
        this(
                backend,
                new Discretisation(domain, survey, range, numerics, workload),
                numerics,
                workload,
                FEWEST_POINTS * domain.coarsestSpacing() * survey.wavelet().highestFrequency());
    }

    private Plan(
            Backend backend, Discretisation discrete, Numerics numerics, Workload workload, double slowestVelocity) {
        this.slowestVelocity = slowestVelocity;
        this.fusesGradient = workload.need() == Problem.Need.GRADIENT;
        this.backend = backend;
        this.discrete = discrete;
        this.requested = numerics;
        this.planner = new Planner(backend, discrete, numerics, workload);
        this.capacity = planner.choose();
        this.memory = planner.use(capacity);
    }

    private Plan(Plan plan, Capacity capacity) {
        this.slowestVelocity = plan.slowestVelocity;
        this.fusesGradient = plan.fusesGradient;
        this.backend = plan.backend;
        this.discrete = plan.discrete;
        this.requested = plan.requested;
        this.planner = plan.planner;
        this.capacity = capacity;
        this.memory = planner.use(capacity);
    }

    /** The same plan with stores that hold little more than three checkpoints, so that a long background is replayed. */
    Plan checkpointed(boolean compressed) {
        long window = (long) cells() * (compressed ? Short.BYTES : Float.BYTES);
        int windows = discrete.scheme.windows();
        long bytes = CheckpointSchedule.least(windows, window, backend.checkpointBytes(discrete.scheme))
                + windows / 10 * window;
        return new Plan(
                this,
                new Capacity(
                        capacity.lanes(),
                        capacity.batch(),
                        capacity.points(),
                        new Capacity.Stores(capacity.stores().count(), bytes, compressed)));
    }

    /** A plan with these settings for one band of the survey, on a grid that the caller has matched to that band. */
    public Plan forBand(Domain domain, Survey band, Workload workload) {
        // A pinned step or stride is the most that any band takes, since whitening may widen the band.
        double step = Math.min(requested.timeStep(), Math.nextDown(TimeScheme.accuracyLimit(band.wavelet())));
        Numerics numerics = requested.withTimeStep(step).withStride(0);
        Discretisation automatic = discrete.with(domain, band, numerics, workload);
        if (requested.stride() == 0 || requested.stride() >= automatic.time.stride) {
            return new Plan(backend, automatic, numerics, workload, slowestVelocity);
        }
        numerics = numerics.withStride(requested.stride());
        return new Plan(backend, discrete.with(domain, band, numerics, workload), numerics, workload, slowestVelocity);
    }

    /** A plan that models another record with the same steps and skips no cell, which shows the device's raw speed. */
    public Plan onEveryCell(Survey survey) {
        Numerics numerics = numerics().withEveryCell();
        Workload workload = new Workload(Problem.Need.LOSS, shotsAtOnce());
        return new Plan(
                backend, discrete.with(domain(), survey, numerics, workload), numerics, workload, slowestVelocity);
    }

    private static void requireSuitedGrid(Domain domain, Wavelet wavelet, double slowest) {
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
        if (wavelength > MOST_POINTS * domain.coarsestSpacing()) {
            throw new InputException(
                    "The wavelet reaches only %.3g Hz, so its shortest wavelength spans %,.0f cells, and the limit is %,.0f."
                            + " Frequencies are in hertz, and times in seconds. If they are right, use a coarser grid.",
                    wavelet.highestFrequency(), wavelength / domain.coarsestSpacing(), MOST_POINTS);
        }
    }

    /** The highest frequency that a grid can carry. */
    public static double highestFrequency(Domain domain, VelocityRange range) {
        return range.slowest() / (FEWEST_POINTS * domain.coarsestSpacing());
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
                memory.limit(),
                requested.held(),
                requested.compression(),
                discrete.everyCell);
    }

    /** The shots that this plan runs side by side. */
    public int shotsAtOnce() {
        return capacity.lanes() * capacity.batch();
    }

    /** The fewest shots that leave no part of the backend idle. */
    public int shotsToFill() {
        return (backend.sharesStores() ? 1 : backend.lanes()) * (int) Math.max(1, backend.cellsToFill() / cells());
    }

    /** The thickness of the absorbing layers along each axis, in cells. */
    public List<Integer> layers() {
        return discrete.space.grid.layers;
    }

    public int steps() {
        return discrete.time.steps;
    }

    /** The cells of the grid with its layers. */
    public int cells() {
        return discrete.space.grid.cells;
    }

    /** For the slowest wave of a frequency, along the coarsest axis. */
    public double pointsPerWavelength(double frequency) {
        return discrete.range.slowest() / (frequency * domain().coarsestSpacing());
    }

    public Accuracy accuracy() {
        return Accuracy.of(discrete);
    }

    /** The slowest velocity for which the job's grid is fine enough. */
    public double slowestVelocity() {
        return slowestVelocity;
    }

    /** The cell updates in one sweep of a typical shot. */
    public long updates() {
        return planner.updates();
    }

    public MemoryUse memory() {
        return memory;
    }

    /** The sweeps that each of so many shots takes. */
    public Problem.Prices prices(int shots) {
        // A gradient that comes with its loss uses each background at once, so none is propagated again.
        return Planner.prices(fusesGradient ? 0 : 1 - Planner.kept(capacity, shots), memory.replays());
    }

    CheckpointSchedule room(List<ActiveRegion> reaches) {
        return planner.room(capacity, reaches);
    }

    /** Where a batch's background goes. Unless all fit, each lane has a store to reuse, and the rest are kept. */
    int store(int batch, int batches, int lane) {
        if (batches <= capacity.stores().count()) {
            return batch;
        }
        return batch + capacity.lanes() < capacity.stores().count() ? batch + capacity.lanes() : lane;
    }
}
