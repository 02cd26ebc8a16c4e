package natgrad.kernels.tornado;

import static natgrad.kernels.Scheme.COLUMN;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import natgrad.kernels.GridShot;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.Lane.Kind;
import natgrad.kernels.Segment;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The graphs that advance wavefields, checkpoint them, and turn them into images. */
final class SweepGraphs {
    private final Sizes sizes;
    private final Tuning tuning;
    private final List<FloatArray> state;
    private final IntArray orders;
    private final FloatArray total;
    private final Graphs.Graph order;
    private final Graphs.Graph rest;
    private final Graphs.Graph clearImage;
    private final Graphs.Graph sum;

    // One for each bank.
    private final List<Graphs.Graph> steps = new ArrayList<>();
    private final List<Graphs.Graph> checkpoints = new ArrayList<>();

    private List<GridShot> batch = List.of();

    SweepGraphs(Graphs graphs, Resident arrays, Sizes sizes, Shape shape, Tuning tuning) {
        this.sizes = sizes;
        this.tuning = tuning;
        this.state = List.of(arrays.levels, arrays.layers);

        order = graphs.graph();
        orders = order.sending(new IntArray(graphs.control.getSize()));
        order.add(createPackage(
                order.over(orders.getSize()),
                ArrayKernels::takeOrders,
                graphs.context,
                graphs.control,
                orders,
                order.sizes(orders.getSize())));
        rest = graphs.graph();
        state.forEach(array -> clear(graphs, rest, array));
        clearImage = graphs.graph();
        clear(graphs, clearImage, arrays.image);
        for (Resident.Bank bank : arrays.banks) {
            steps.add(steps(graphs, arrays, shape, bank));
            checkpoints.add(checkpoint(graphs, bank));
        }
        sum = graphs.graph();
        total = sum.result(shape.cells);
        sum.add(createPackage(
                sum.over(shape.cells),
                ArrayKernels::sumShots,
                graphs.context,
                graphs.control,
                arrays.image,
                total,
                sum.sizes(shape.cells)));
        sum.fetch(total);
    }

    private int perShot(FloatArray array) {
        return array.getSize() / sizes.capacity().batch();
    }

    private void clear(Graphs graphs, Graphs.Graph graph, FloatArray array) {
        graph.add(createPackage(
                graph.overEachShot(perShot(array)),
                ArrayKernels::clear,
                graphs.context,
                graphs.control,
                array,
                graph.sizes(perShot(array))));
    }

    private Graphs.Graph steps(Graphs graphs, Resident arrays, Shape shape, Resident.Bank bank) {
        Graphs.Graph graph = graphs.graph();
        if (tuning.replay()) {
            graph.replay();
        }
        int batch = sizes.capacity().batch();
        WorkerGrid grid = tuning.fused()
                ? Graphs.grid(tuning.group(), 1, batch, tuning.group(), 1)
                : Graphs.grid(
                        shape.downSize,
                        shape.volume ? shape.middleSize : shape.runs,
                        shape.volume ? shape.runs * batch : batch,
                        tuning.deep(),
                        tuning.wide());
        for (int launch = 0; launch < (tuning.fused() ? 1 : tuning.steps()); launch++) {
            graph.add(createPackage(
                    graph.on(grid),
                    tuning.fused() ? WaveKernel::manySteps : WaveKernel::oneStep,
                    graphs.context,
                    shape,
                    graphs.control,
                    arrays.levels,
                    arrays.layers,
                    arrays.medium,
                    arrays.scatterer,
                    arrays.profiles,
                    arrays.spans,
                    arrays.probeIndex,
                    arrays.probeWeights,
                    arrays.records,
                    bank.floats(),
                    bank.codes(),
                    arrays.image,
                    arrays.launchWords.get(launch % 2)));
        }
        return graph;
    }

    private Graphs.Graph checkpoint(Graphs graphs, Resident.Bank bank) {
        Graphs.Graph graph = graphs.graph();
        for (int part = 0; part < state.size(); part++) {
            graph.add(createPackage(
                    graph.over(state.get(part).getSize()),
                    ArrayKernels::checkpoint,
                    graphs.context,
                    graphs.control,
                    state.get(part),
                    bank.floats(),
                    bank.codes(),
                    graph.sizes(sizes.cellsPerFloat(), Control.PLACES + Control.PART * part)));
        }
        return graph;
    }

    void load(List<GridShot> shots) {
        batch = shots;
        orders.set(Control.SHOTS, shots.size());
    }

    void begin(Kind kind) {
        rest.run();
        if (kind == Kind.ADJOINT) {
            clearImage.run();
        }
    }

    void advance(Kind kind, Segment segment, int store) {
        IntSummaryStatistics depths = injectedDepths(kind);
        // Whole columns, so that the threads of a column take the same branch.
        orders.set(Control.SHALLOWEST, depths.getCount() == 0 ? 1 : depths.getMin() & -COLUMN);
        orders.set(Control.DEEPEST, depths.getCount() == 0 ? 0 : depths.getMax() | (COLUMN - 1));
        orders.set(Control.RECORDING, kind.records() ? 1 : 0);
        orders.set(Control.BACKWARDS, kind == Kind.ADJOINT ? 1 : 0);
        orders.set(
                Control.USE,
                switch (kind) {
                    case FORWARD, CATCH_UP -> Control.UNUSED;
                    case STORING, REPLAY -> Control.KEEP;
                    case BORN -> Control.SCATTER;
                    case ADJOINT -> Control.IMAGE;
                });
        List<Leg> legs = kind.usesStore() ? place(segment, store) : List.of(new Leg(segment, 0));
        for (Leg leg : kind == Kind.ADJOINT ? legs.reversed() : legs) {
            int first = leg.windows.stepsBefore(sizes.scheme(), kind);
            int end = first + leg.windows.windows() * sizes.scheme().stride();
            // A graph's first launch has even parity, so an odd first step waits for one.
            int clock = first & ~1;
            orders.set(Control.FIRST, first);
            orders.set(Control.END, end);
            for (boolean begun = false; clock < (kind.records() ? end + 1 : end); clock += tuning.steps()) {
                // Single steps move the clock themselves. A fused launch cannot, since its groups run apart.
                if (!begun || tuning.fused()) {
                    orders.set(Control.CLOCK, clock);
                    order.run();
                    begun = true;
                }
                steps.get(leg.bank).run();
            }
        }
    }

    private IntSummaryStatistics injectedDepths(Kind kind) {
        IntSummaryStatistics depths = new IntSummaryStatistics();
        for (GridShot shot : kind == Kind.BORN ? List.<GridShot>of() : batch) {
            InterpolationWeights probes = kind.fires() ? shot.sources() : shot.receivers();
            for (int top : probes.top()) {
                depths.accept(top);
                depths.accept(top + probes.taps() - 1);
            }
        }
        return depths;
    }

    /** The windows of a segment that lie in one bank. */
    private record Leg(Segment windows, int bank) {}

    /** Writes where each window lies into the orders. A window holds the q of all shots. */
    private List<Leg> place(Segment segment, int store) {
        long checkpointBytes = Sizes.state(sizes.scheme()) * Float.BYTES;
        batch.forEach(shot -> sizes.capacity().storedBytes(shot.reach(), segment, checkpointBytes));
        long page = sizes.page() * sizes.cellsPerFloat();
        long at = after(store, segment.checkpoints()) * sizes.cellsPerFloat();
        List<Leg> legs = new ArrayList<>();
        for (int window = segment.first(); window < segment.end(); window++) {
            // Windows with no cells may come after the end of the last bank.
            int bank = (int) Math.min(at / page, steps.size() - 1);
            int first = !legs.isEmpty() && legs.getLast().bank == bank
                    ? legs.removeLast().windows.first()
                    : window;
            legs.add(new Leg(new Segment(first, window + 1, segment.checkpoints()), bank));
            orders.set(Control.PLACES + window, (int) (at - bank * page));
            for (GridShot shot : batch) {
                at += shot.reach().cells(window, window + 1);
            }
        }
        return legs;
    }

    /** Where a store's checkpoints end, in floats. Each has room for a whole batch. */
    private long after(int store, int checkpoints) {
        Objects.checkIndex(store, sizes.capacity().stores().count());
        long taken =
                checkpoints * Sizes.state(sizes.scheme()) * sizes.capacity().batch();
        return store * sizes.store() + Objects.checkIndex(taken, sizes.store() + 1);
    }

    /** The use is {@link Control#KEEP} or {@link Control#RESTORE}. */
    void checkpoint(int use, int store, int checkpoint) {
        long start = after(store, checkpoint);
        long end = after(store, checkpoint + 1);
        orders.set(Control.USE, use);
        for (long bank = start / sizes.page(); bank * sizes.page() < end; bank++) {
            long at = start - bank * sizes.page();
            for (int part = 0; part < state.size(); at += state.get(part++).getSize()) {
                int length = perShot(state.get(part)) * batch.size();
                int first = Math.clamp(-at, 0, length);
                int word = Control.PLACES + Control.PART * part;
                orders.set(word, first);
                orders.set(word + 1, Math.clamp(sizes.page() - at, first, length));
                orders.set(word + 2, Math.clamp(at + first, 0, (int) sizes.page()));
            }
            order.run();
            checkpoints.get((int) bank).run();
        }
    }

    /** The last sweep's image, summed over its shots. */
    float[] image() {
        sum.run();
        return Segments.get(total, 0, total.getSize(), 1);
    }
}
