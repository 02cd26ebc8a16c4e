package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.core.problem.Problem;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Backend;
import natgrad.kernels.Capacity;
import natgrad.kernels.Scheme;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import org.jspecify.annotations.Nullable;

/**
 * Fits a job to the memory of its device and of the host. It weighs every way to run: how many shots at once, how many
 * backgrounds kept, whether compressed, and how they are checkpointed. The one that should take the least time wins.
 */
final class Planner {
    /** A job is refused rather than make any step of the background more often than this. */
    private static final int MOST_PASSES = 4;

    /** Other shots and later models may reach this much further than those that were tried. */
    private static final double SLACK = 1.1;

    private static final int TRIED_SHOTS = 3;

    /** Compression must save this much time to be worth its error. */
    private static final double LOSSY = 1.1;

    /** What it costs to halve the shots run at once, while the device is still busy. */
    private static final double NARROWER = 1.03;

    private static final double GIGABYTE = 1e9;

    private final Backend backend;
    private final Scheme scheme;
    private final Numerics numerics;
    private final Workload workload;
    private final Capacity.Points points;
    private final Footprint footprint;
    private final long checkpointBytes;
    private final long limit;

    /** The largest reach of those tried. */
    private final ActiveRegion reach;

    Planner(Backend backend, Discretisation discrete, Numerics numerics, Workload workload) {
        this.backend = backend;
        this.scheme = discrete.scheme;
        this.numerics = numerics;
        this.workload = workload;
        this.points = discrete.placement.most(discrete.survey);
        this.footprint = new Footprint(discrete, workload, numerics.held());
        this.checkpointBytes = backend.checkpointBytes(scheme);
        this.limit = numerics.limit();
        this.reach = typicalReach(discrete, workload);
    }

    private static ActiveRegion typicalReach(Discretisation discrete, Workload workload) {
        if (workload.velocity().length == 0) {
            return ActiveRegion.everywhere(discrete.scheme);
        }
        Survey survey = discrete.survey;
        Stream<Shot> shots = workload.encoded()
                ? Stream.of(
                        new Shot(survey.allSources(), survey.shots().getFirst().receivers()))
                : Arrays.stream(survey.spreadOut(TRIED_SHOTS)).mapToObj(survey.shots()::get);
        ActiveRegionFinder regions = discrete.regions(workload.velocity());
        return shots.map(shot -> discrete.place(shot, regions).reach())
                .max(Comparator.comparingLong(reach -> reach.linesBefore(discrete.scheme.windows())))
                .orElseThrow();
    }

    Capacity choose() {
        int largest = Math.min(Math.ceilDiv(workload.shots(), backend.lanes()), backend.largestBatch(scheme, points));
        // Equal batches, so that the last one does not leave most of its store empty.
        int first = numerics.batch() > 0 || largest == 0
                ? Math.min(numerics.batch(), largest)
                : Math.ceilDiv(workload.shots(), Math.ceilDiv(workload.shots(), largest));
        Capacity best = null;
        double least = Double.POSITIVE_INFINITY;
        for (int batch = first; batch > 0; batch /= 2) {
            for (int lanes = Math.min(backend.lanes(), Math.ceilDiv(workload.shots(), batch)); lanes > 0; lanes--) {
                for (boolean compressed : numerics.compression() ? List.of(false, true) : List.of(false)) {
                    Capacity bare = new Capacity(lanes, batch, points, new Capacity.Stores(0, 0, compressed));
                    Capacity option = time(bare, 0, 0) < least ? roomiest(bare) : null;
                    double time =
                            option == null ? Double.POSITIVE_INFINITY : time(option, 1 - kept(option), replays(option));
                    if (time < least) {
                        best = option;
                        least = time;
                    }
                }
            }
        }
        if (best == null) {
            throw refusal(first);
        }
        return best;
    }

    /** In arbitrary units. */
    private double time(Capacity capacity, double recomputed, double replays) {
        Problem.Prices prices = prices(recomputed, replays);
        double sweeps = workload.need() == Problem.Need.JACOBIAN ? prices.gramProduct() : 2 + replays;
        double idle = Math.max(1, (double) backend.cellsToFill() / capacity.batch() / scheme.cells());
        return sweeps
                * idle
                * (capacity.stores().compressed() ? LOSSY : 1)
                * Math.pow(NARROWER, -Math.log(capacity.lanes() * capacity.batch()) / Math.log(2))
                / (backend.sharesStores() ? 1 : capacity.lanes());
    }

    /** In sweeps, when this share of the backgrounds has been overwritten, and each adjoint replays so much. */
    static Problem.Prices prices(double recomputed, double replays) {
        return new Problem.Prices(1, 1 + recomputed + replays, 2 + recomputed + (replays > 0 ? 1 + replays : 0));
    }

    /** As many stores as hold a whole background, or else one for each lane, and as large as they can then be. */
    private @Nullable Capacity roomiest(Capacity bare) {
        if (!workload.isStoring()) {
            return fits(bare) ? bare : null;
        }
        long whole = wholeBytes(bare);
        long typical = Math.clamp((long) (SLACK * typicalBytes(bare)), leastBytes(bare), whole);
        int wanted =
                workload.need() == Problem.Need.JACOBIAN ? Math.ceilDiv(workload.shots(), bare.batch()) : bare.lanes();
        int count = (int) Bisection.last(bare.lanes(), wanted, stores -> fits(with(bare, (int) stores, typical)));
        Capacity roomiest =
                with(bare, count, Bisection.last(leastBytes(bare), whole, bytes -> fits(with(bare, count, bytes))));
        return fits(roomiest) && isQuickEnough(roomiest) ? roomiest : null;
    }

    private boolean isQuickEnough(Capacity capacity) {
        CheckpointSchedule room = room(capacity, List.of(reach));
        return room.holdsAll() || room.furthest(0, CheckpointSchedule.RESERVED, MOST_PASSES) == scheme.windows();
    }

    private static Capacity with(Capacity bare, int count, long bytes) {
        return new Capacity(
                bare.lanes(),
                bare.batch(),
                bare.points(),
                new Capacity.Stores(count, bytes, bare.stores().compressed()));
    }

    private long typicalBytes(Capacity capacity) {
        return reach.cells(0, scheme.windows()) * capacity.stores().cellBytes();
    }

    private long wholeBytes(Capacity capacity) {
        return (long) scheme.windows() * scheme.cells() * capacity.stores().cellBytes();
    }

    private long leastBytes(Capacity capacity) {
        return CheckpointSchedule.least(scheme.windows(), wholeBytes(capacity) / scheme.windows(), checkpointBytes);
    }

    private boolean fits(Capacity capacity) {
        return backend.bytes(scheme, capacity) <= deviceLimit()
                && hostBytes(capacity) <= limit
                && footprint.heap(capacity) <= Runtime.getRuntime().maxMemory();
    }

    private long deviceLimit() {
        if (numerics.memory() == 0) {
            return backend.memory();
        }
        return backend.isGpu() ? Math.min(limit, backend.memory()) : limit;
    }

    private long hostBytes(Capacity capacity) {
        return footprint.bytes(capacity) + backend.hostBytes(scheme, capacity);
    }

    long updates() {
        return reach.cells(0, scheme.windows()) * scheme.stride();
    }

    CheckpointSchedule room(Capacity capacity, List<ActiveRegion> reaches) {
        return new CheckpointSchedule(
                scheme.windows(),
                window -> capacity.stores().cellBytes()
                        * reaches.stream()
                                .mapToLong(each -> each.cells(window, window + 1))
                                .max()
                                .orElseThrow(),
                capacity.stores().bytes(),
                checkpointBytes);
    }

    private double replays(Capacity capacity) {
        return workload.isStoring() ? room(capacity, List.of(reach)).replays() : 0;
    }

    private double kept(Capacity capacity) {
        return kept(capacity, workload.shots());
    }

    /** The share of so many shots whose stores are not reused. Unless all fit, each lane needs one to reuse. */
    static double kept(Capacity capacity, int shots) {
        int stores = capacity.stores().count();
        return Math.ceilDiv(shots, capacity.batch()) <= stores
                ? 1
                : (double) Math.max(0, stores - capacity.lanes()) * capacity.batch() / shots;
    }

    MemoryUse use(Capacity capacity) {
        Capacity.Stores stores = capacity.stores();
        return new MemoryUse(
                workload.isStoring() ? reach.cells(0, scheme.windows()) * Float.BYTES : 0,
                kept(capacity),
                replays(capacity),
                stores.compressed(),
                backend.bytes(scheme, capacity),
                hostBytes(with(capacity, stores.count(), Math.min(stores.bytes(), typicalBytes(capacity)))),
                hostBytes(capacity),
                limit);
    }

    private InputException refusal(int batch) {
        Capacity least = new Capacity(1, 1, points, new Capacity.Stores(0, 0, numerics.compression()));
        if (workload.isStoring()) {
            Capacity bare = least;
            long tooFew = Bisection.last(
                    leastBytes(bare) - 1, wholeBytes(bare), bytes -> !isQuickEnough(with(bare, 1, bytes)));
            least = with(bare, 1, tooFew + 1);
        }
        String advice = "Shorten the record, or crop or coarsen the model.";
        if (batch == 0) {
            return new InputException(
                    "One shot needs %.3g GB, in larger arrays than %s can have. %s",
                    backend.bytes(scheme, least) / GIGABYTE, backend.id(), advice);
        }
        if (hostBytes(least) > limit) {
            return new InputException(
                    "The job needs at least %.3g GB of memory, of which %.3g GB is for models and traces, and the limit is %.3g GB. %s",
                    hostBytes(least) / GIGABYTE, footprint.heap(least) / GIGABYTE, limit / GIGABYTE, advice);
        }
        if (backend.bytes(scheme, least) > deviceLimit()) {
            return new InputException(
                    "One shot needs %.3g GB, and %s has %.3g GB. %s",
                    backend.bytes(scheme, least) / GIGABYTE, backend.id(), deviceLimit() / GIGABYTE, advice);
        }
        return new InputException(
                "Models and traces need %.3g GB of Java's heap, which is limited to %.3g GB. Raise -Xmx.",
                footprint.heap(least) / GIGABYTE, Runtime.getRuntime().maxMemory() / GIGABYTE);
    }
}
