package natgrad.seismic.engine;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.optimise.Resumable;
import natgrad.core.optimise.StateSerialiser;
import natgrad.kernels.GridShot;
import natgrad.kernels.Propagator;
import natgrad.kernels.Segment;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Shot;

/** A plan at work: it holds the backend's memory, and counts the solves. Use it from one thread at a time. */
public final class WaveSolver implements AutoCloseable, Resumable {
    /** An average of velocities at the bound may exceed it by this share. */
    private static final double ROUNDING = 1e-6;

    /** Accuracy fades slowly below the grid's limit, and a test of the derivatives may step a little past it. */
    private static final double SLOWEST_SHARE = 0.9;

    final Plan plan;
    final Propagator propagator;

    /** What each store holds now. A newer model takes stores over, and an older one then propagates again. */
    final Map<Integer, Held> stores = new ConcurrentHashMap<>();

    private final AtomicLong sweptWindows = new AtomicLong();
    private final AtomicLong updates = new AtomicLong();
    private float[] medium = {};

    /** A batch, and the model and the shots that it belongs to. */
    record Held(Object owner, Batch batch) {}

    public WaveSolver(Plan plan) {
        DeviceCheck.before(plan);
        this(plan, open(plan));
    }

    private WaveSolver(Plan plan, Propagator propagator) {
        this.plan = plan;
        this.propagator = propagator;
    }

    /** For the {@link DeviceCheck} itself. */
    static WaveSolver unchecked(Plan plan) {
        return new WaveSolver(plan, open(plan));
    }

    private static Propagator open(Plan plan) {
        return plan.backend.open(plan.discrete.scheme, plan.capacity);
    }

    public Plan plan() {
        return plan;
    }

    /** The survey's shots in a velocity model. */
    public LinearisedModelling in(double[] velocity) {
        return in(velocity, plan.survey().shots());
    }

    /** Some of the survey's shots, or combinations of them, in a velocity model. */
    public LinearisedModelling in(double[] velocity, List<Shot> shots) {
        Vectors.requireSize(velocity, plan.domain().nodes());
        if (!supports(velocity)) {
            plan.domain().requirePositive("velocity", velocity);
            VelocityRange range = VelocityRange.of(velocity);
            throw range.fastest() > plan.discrete.range.fastest()
                    ? new InputException(
                            "The model reaches %s m/s, but the time step was planned for %s m/s.",
                            range.fastest(), plan.discrete.range.fastest())
                    : new InputException(
                            "The model falls to %.0f m/s, but the grid is too coarse for waves below %.0f m/s.",
                            range.slowest(), plan.slowestVelocity());
        }
        return new LinearisedModelling(this, velocity.clone(), shots);
    }

    /** Whether every velocity is within what the grid can carry and the time step was planned for. */
    public boolean supports(double[] velocity) {
        double fastest = (1 + ROUNDING) * plan.discrete.range.fastest();
        double slowest = SLOWEST_SHARE * plan.slowestVelocity();
        AtomicBoolean supported = new AtomicBoolean(true);
        WorkerPool.forRanges(velocity.length, (from, to) -> {
            for (int node = from; node < to; node++) {
                if (!(velocity[node] >= slowest && velocity[node] <= fastest)) {
                    supported.set(false);
                }
            }
        });
        return supported.get();
    }

    /** Wavefields propagated so far, over the survey's number of shots. */
    public double solves() {
        return (double) sweptWindows.get() / ((long) plan.survey().shots().size() * plan.discrete.scheme.windows());
    }

    /** Cell updates really made so far. */
    public long updates() {
        return updates.get();
    }

    void count(List<GridShot> swept, Segment segment) {
        sweptWindows.addAndGet((long) swept.size() * segment.windows());
        swept.forEach(shot ->
                updates.addAndGet(shot.reach().cells(segment.first(), segment.end()) * plan.discrete.time.stride));
    }

    @SuppressWarnings("ReferenceEquality") // The very same array needs no second upload.
    void use(float[] wanted) {
        if (medium != wanted) {
            medium = wanted;
            propagator.setMedium(wanted);
        }
    }

    /** The count of solves is all that a resumed run needs. */
    @Override
    public void exchange(StateSerialiser memory) {
        sweptWindows.set(memory.keep(sweptWindows.get()));
    }

    @Override
    public void close() {
        propagator.close();
    }
}
