package natgrad.seismic.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.DoubleAccumulator;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import natgrad.core.NotFiniteException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.kernels.Lane;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import org.jspecify.annotations.Nullable;

/**
 * Some shots in one velocity model: their traces, and the Jacobian J of those traces with respect to velocity.
 * Backgrounds are propagated when first needed, and stay stored across products as far as the plan allows.
 */
public final class LinearisedModelling {
    /** Makes a shot's adjoint source from its modelled gather, which it must not change. Threads call it at once. */
    public interface AdjointSource {
        float[] of(int shot, float[] modelled);
    }

    /** Applies a symmetric matrix M to a change in a shot's modelled gather. Threads call it at once. */
    public interface GatherWeighting {
        float[] apply(int shot, float[] modelled, float[] change);
    }

    /** A batch's image on the padded grid, and the factor that gives its true amplitude. */
    record Image(float[] field, double scale) {}

    /** Where backgrounds go: nowhere, to a store that the next batch reuses, or to one of their own. */
    private enum Keep {
        NOTHING,
        BRIEFLY,
        STORED
    }

    /** The results that may wait for a slower lane's. */
    static final int WAITING_PER_LANE = 1;

    private final WaveSolver solver;
    private final Discretisation discrete;
    private final PaddedGrid grid;
    private final List<Shot> shots;
    private final double[] velocity;
    private final float[] medium;
    private final @Nullable ActiveRegionFinder regions;

    /** Marks this object's batches in the stores, without keeping its arrays alive. */
    private final Object token = new Object();

    LinearisedModelling(WaveSolver solver, double[] velocity, List<Shot> shots) {
        this.solver = solver;
        this.discrete = solver.plan.discrete;
        this.grid = discrete.space.grid;
        this.shots = List.copyOf(shots);
        this.velocity = velocity;
        this.medium = discrete.medium(velocity);
        this.regions = discrete.regions(velocity);
    }

    /** Hands each shot's gather to the consumer in turn, and stores no wavefield. */
    public void model(Consumer<float[]> consumer) {
        run(Keep.NOTHING, Batch::background, gathers -> gathers.forEach(consumer));
    }

    public List<float[]> model() {
        List<float[]> gathers = new ArrayList<>();
        model(gathers::add);
        return gathers;
    }

    /** Shows each shot's gather to a visitor, from several threads. With {@code keep}, backgrounds stay stored. */
    public void visit(boolean keep, BiConsumer<Integer, float[]> visitor) {
        run(
                keep ? Keep.STORED : Keep.NOTHING,
                (batch, lane) -> {
                    List<float[]> gathers = batch.background(lane);
                    WorkerPool.forEach(gathers.size(), i -> visitor.accept(batch.first + i, gathers.get(i)));
                    return batch;
                },
                _ -> {});
    }

    /** Jv, a gather for each shot. */
    public List<float[]> born(double[] change) {
        double scale = scatter(change);
        List<float[]> gathers = new ArrayList<>();
        overStored(
                (batch, lane) -> {
                    batch.born(lane);
                    return Batch.gathers(lane, scale);
                },
                gathers::addAll);
        return gathers;
    }

    /** Jᵀw. Without {@code keep}, it needs the memory of one background for each lane. */
    public double[] migrate(boolean keep, AdjointSource source) {
        return image(keep ? Keep.STORED : Keep.BRIEFLY, (batch, lane) -> {
            List<float[]> modelled = batch.background(lane);
            double scale = Batch.setGathers(
                    lane,
                    WorkerPool.map(
                            modelled.size(),
                            i -> discrete.survey.requireGather(
                                    shots.get(batch.first + i), source.of(batch.first + i, modelled.get(i)))));
            return new Image(batch.adjoint(lane), scale);
        });
    }

    /** J itself, with all the gathers in one vector. */
    public LinearOperator jacobian() {
        int[] start = new int[shots.size() + 1];
        for (int shot = 0; shot < shots.size(); shot++) {
            start[shot + 1] = Math.addExact(start[shot], discrete.survey.gatherSize(shots.get(shot)));
        }
        return LinearOperator.of(
                start[shots.size()],
                velocity.length,
                change -> Floats.join(born(change)),
                w -> migrate(true, (shot, _) -> Floats.narrow(Arrays.copyOfRange(w, start[shot], start[shot + 1]), 1)));
    }

    /** JᵀMJ, with the metric applied trace by trace. */
    public LinearOperator gram(Metric metric) {
        return operator(GramOperator.of(this, metric, discrete.survey.time()));
    }

    /** JᵀMJ, for an M that may differ from shot to shot. */
    public LinearOperator gram(GatherWeighting weighting) {
        return operator(GramOperator.of(this, weighting));
    }

    private LinearOperator operator(GramOperator gram) {
        return LinearOperator.symmetric(velocity.length, gram::apply, gram::quadraticForm);
    }

    /** Sets the Born source for a change in velocity, and returns the factor from the lanes' traces to true ones. */
    double scatter(double[] change) {
        Vectors.requireSize(change, velocity.length);
        DoubleAccumulator largestSoFar = new DoubleAccumulator(Math::max, 0);
        WorkerPool.forRanges(change.length, (from, to) -> {
            double largest = 0;
            for (int node = from; node < to; node++) {
                largest = Math.max(largest, Math.abs(change[node] / velocity[node]));
            }
            largestSoFar.accumulate(largest);
        });
        double largest = largestSoFar.get();
        double scale = largest == 0 ? 0 : 1 / largest;
        solver.propagator.setScatterer(grid.extend(node -> scale * change[node] / velocity[node]));
        return largest * sensitivity();
    }

    /** From δv/v to the m of the Born source m q, in true amplitudes: δc/c, for each of the steps that q stands for. */
    private double sensitivity() {
        return 2.0 * discrete.time.stride * discrete.gain;
    }

    double[] imageStored(BiFunction<Batch, Lane, Image> work) {
        return image(Keep.STORED, work);
    }

    private double[] image(Keep keep, BiFunction<Batch, Lane, Image> work) {
        double[] sum = new double[velocity.length];
        run(
                keep,
                work,
                image -> grid.fold(image.field(), discrete.inverseMobility, image.scale() * sensitivity(), sum));
        // The scheme injects c f, so the transpose of adding m q to the field divides by c.
        WorkerPool.forRanges(sum.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                sum[i] /= velocity[i] * discrete.squaredCourant(velocity[i]);
                if (!Double.isFinite(sum[i])) {
                    throw new NotFiniteException("The image is not a finite number at " + grid.domain.place(i)
                            + ". The waves have grown without bound, or overflowed float32.");
                }
            }
        });
        return sum;
    }

    <T> void overStored(BiFunction<Batch, Lane, T> work, Consumer<T> consumer) {
        run(Keep.STORED, work, consumer);
    }

    /** Shares the batches among the lanes, and hands their results to the consumer in order. */
    private <T> void run(Keep keep, BiFunction<Batch, Lane, T> work, Consumer<T> consumer) {
        Plan plan = solver.plan;
        if (keep != Keep.NOTHING && plan.capacity.stores().count() == 0) {
            throw new IllegalStateException("Derivatives need a plan whose workload asks for them.");
        }
        solver.use(medium);
        int count = Math.ceilDiv(shots.size(), plan.capacity.batch());
        int lanes = plan.capacity.lanes();
        AtomicInteger taken = new AtomicInteger();
        InOrder<T> results = new InOrder<>(consumer, WAITING_PER_LANE * lanes);
        solver.propagator.inLanes(Math.min(count, lanes), lane -> {
            // Where stores are shared, a lane takes whichever batch is next.
            IntUnaryOperator next = index -> plan.backend.sharesStores() ? taken.getAndIncrement() : index + lanes;
            try {
                for (int index = next.applyAsInt(lane - lanes);
                        index < count && !results.isAbandoned();
                        index = next.applyAsInt(index)) {
                    int store = switch (keep) {
                        case NOTHING -> Batch.NO_STORE;
                        case BRIEFLY -> lane;
                        case STORED -> plan.store(index, count, lane);
                    };
                    results.accept(
                            index, runBatch(index * plan.capacity.batch(), store, solver.propagator.lane(lane), work));
                }
            } catch (RuntimeException | Error e) {
                results.abandon();
                throw e;
            }
        });
    }

    private <T> T runBatch(int first, int store, Lane lane, BiFunction<Batch, Lane, T> work) {
        // Taken out while it runs, so that a failure leaves no half-written store behind.
        WaveSolver.Held held = solver.stores.remove(store);
        Batch batch = held != null && held.owner().equals(token) && held.batch().first == first
                ? held.batch()
                : place(first, store);
        batch.load(lane);
        T result = work.apply(batch, lane);
        if (store != Batch.NO_STORE) {
            solver.stores.put(store, new WaveSolver.Held(token, batch));
        }
        return result;
    }

    private Batch place(int first, int store) {
        List<Shot> some = shots.subList(first, Math.min(shots.size(), first + solver.plan.capacity.batch()));
        return new Batch(
                solver, first, WorkerPool.map(some.size(), shot -> discrete.place(some.get(shot), regions)), store);
    }
}
