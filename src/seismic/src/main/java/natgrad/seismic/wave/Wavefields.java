package natgrad.seismic.wave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.kernels.Cores;
import natgrad.kernels.GridShot;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import org.jspecify.annotations.Nullable;

/**
 * Some shots in one velocity model: their traces, and the Jacobian J of those traces with respect to velocity.
 * Backgrounds are propagated when first needed, and stay stored across products as far as the plan allows.
 */
public final class Wavefields {
    /** Makes a shot's adjoint source from its modelled gather, which it must not change. Threads call it at once. */
    public interface AdjointSource {
        float[] of(int shot, float[] modelled);
    }

    /** A batch's image on the padded grid, and the factor that gives its true amplitude. */
    record Image(float[] field, double scale) {}

    /** Where backgrounds go: nowhere, to a store that the next batch reuses, or to one of their own. */
    private enum Keep {
        NOTHING,
        BRIEFLY,
        STORED
    }

    private final WaveSolver solver;
    private final Discretisation discrete;
    private final PaddedGrid grid;
    private final List<Shot> shots;
    private final double[] squaredCourant;

    /** From a change in velocity to the m of the Born source m q: δc/c, for each of the steps that q stands for. */
    private final double[] sensitivity;

    private final float[] medium;
    private final @Nullable Horizons horizons;
    private final Map<Integer, List<GridShot>> batches = new ConcurrentHashMap<>();

    Wavefields(WaveSolver solver, double[] velocity, List<Shot> shots) {
        this.solver = solver;
        this.discrete = solver.plan.discrete;
        this.grid = discrete.space.grid;
        this.shots = List.copyOf(shots);
        this.squaredCourant = discrete.squaredCourant(velocity);
        double twiceStride = 2.0 * discrete.time.stride;
        this.sensitivity = Vectors.of(velocity.length, i -> twiceStride / velocity[i]);
        this.medium = grid.extend(squaredCourant, discrete.mobility);
        this.horizons =
                discrete.everyCell ? null : new Horizons(discrete.scheme, discrete.domain, velocity, discrete.time);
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
                batch -> {
                    List<float[]> gathers = batch.background();
                    IntStream.range(0, gathers.size()).forEach(i -> visitor.accept(batch.first + i, gathers.get(i)));
                    return batch;
                },
                _ -> {});
    }

    /** Jv, a gather for each shot. */
    public List<float[]> born(double[] change) {
        double scale = scatter(change);
        List<float[]> gathers = new ArrayList<>();
        overStored(
                batch -> {
                    batch.born();
                    return batch.gathers(scale);
                },
                gathers::addAll);
        return gathers;
    }

    /** Jᵀw. Without {@code keep}, it needs the memory of one background for each lane. */
    public double[] migrate(boolean keep, AdjointSource source) {
        return image(keep ? Keep.STORED : Keep.BRIEFLY, batch -> {
            List<float[]> modelled = batch.background();
            double scale = batch.setGathers(IntStream.range(0, modelled.size())
                    .mapToObj(i -> source.of(batch.first + i, modelled.get(i)))
                    .toList());
            return new Image(batch.adjoint(), scale);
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
                sensitivity.length,
                change -> Floats.join(born(change)),
                w -> migrate(true, (shot, _) -> Floats.narrow(Arrays.copyOfRange(w, start[shot], start[shot + 1]), 1)));
    }

    /** JᵀMJ, with the metric applied trace by trace. */
    public LinearOperator gram(Metric metric) {
        GramOperator gram = new GramOperator(this, metric, discrete.survey.time());
        return LinearOperator.symmetric(sensitivity.length, gram::apply, gram::quadraticForm);
    }

    /** Sets the Born source for a change in velocity, and returns the factor from the lanes' traces to true ones. */
    double scatter(double[] change) {
        double[] relative = Vectors.multiply(sensitivity, change);
        double peak = Vectors.maxAbs(relative);
        solver.propagator.setScatterer(grid.extend(Vectors.scale(peak == 0 ? 0 : 1 / peak, relative)));
        return peak * discrete.gain;
    }

    double[] imageStored(Function<Batch, Image> work) {
        return image(Keep.STORED, work);
    }

    private double[] image(Keep keep, Function<Batch, Image> work) {
        double[] sum = new double[sensitivity.length];
        run(
                keep,
                work,
                image -> grid.fold(image.field(), discrete.inverseMobility, image.scale() * discrete.gain, sum));
        // The scheme injects c f, so the transpose of adding m q to the field divides by c.
        for (int i = 0; i < sum.length; i++) {
            sum[i] *= sensitivity[i] / squaredCourant[i];
        }
        return sum;
    }

    <T> void overStored(Function<Batch, T> work, Consumer<T> consumer) {
        run(Keep.STORED, work, consumer);
    }

    /** Shares the batches among the lanes, and hands their results to the consumer in order. */
    private <T> void run(Keep keep, Function<Batch, T> work, Consumer<T> consumer) {
        Plan plan = solver.plan;
        if (keep != Keep.NOTHING && plan.capacity.stores() == 0) {
            throw new IllegalStateException("Derivatives need a plan whose workload asks for them.");
        }
        solver.use(medium);
        int size = plan.capacity.batch();
        int count = Math.ceilDiv(shots.size(), size);
        AtomicInteger next = new AtomicInteger();
        InOrder<T> results = new InOrder<>(consumer);
        Cores.forEach(Math.min(count, plan.capacity.lanes()), lane -> {
            try {
                for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                    int store = switch (keep) {
                        case NOTHING -> Batch.NO_STORE;
                        case BRIEFLY -> lane;
                        case STORED -> plan.store(index, count, lane);
                    };
                    Batch batch = new Batch(
                            solver, solver.propagator.lane(lane), placed(index, size), shots, index * size, store);
                    results.accept(index, work.apply(batch));
                }
            } finally {
                // After a failure, the other lanes need not go on.
                next.set(count);
            }
        });
    }

    private List<GridShot> placed(int index, int size) {
        List<GridShot> placed = batches.get(index);
        if (placed == null) {
            placed = shots.subList(index * size, Math.min(shots.size(), (index + 1) * size)).stream()
                    .map(shot -> discrete.place(shot, horizons))
                    .toList();
            batches.put(index, placed);
        }
        return placed;
    }
}
