package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.List;
import natgrad.kernels.Lane;
import natgrad.kernels.Scheme;
import natgrad.kernels.Segment;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The graphs that advance wavefields, checkpoint them, and turn them into images. */
final class SweepGraphs {
    /** Launches in a graph. More of them spread its overhead further, but each is compiled by itself. */
    private static final int STEPS_PER_GRAPH = 16;

    private final Sizes sizes;
    private final int storesPerBank;
    private final IntArray orders;
    private final FloatArray total;
    private final Graphs.Graph order;
    private final Graphs.Graph rest;
    private final Graphs.Graph sum;
    private final List<Graphs.Graph> steps = new ArrayList<>();
    private final List<Graphs.Graph> checkpoints = new ArrayList<>();

    SweepGraphs(Graphs graphs, Resident arrays, Sizes sizes) {
        this.sizes = sizes;
        this.storesPerBank = arrays.storesPerBank;
        Scheme scheme = sizes.scheme();
        int rows = scheme.rows();
        int depth = scheme.depth();
        int features =
                (scheme.freeSurface() ? WaveKernel.FREE_SURFACE : 0) | (scheme.hasDensity() ? WaveKernel.DENSITY : 0);
        long longest = Math.max(sizes.fields(), sizes.layers());

        order = graphs.graph();
        orders = order.sending(new IntArray(WaveKernel.CONTROL_LENGTH));
        orders.set(WaveKernel.STORED_WINDOWS, sizes.capacity().storedWindows(scheme));
        order.tasks.task(
                order.over(WaveKernel.CONTROL_LENGTH),
                ArrayKernels::takeOrders,
                graphs.context,
                graphs.control,
                orders);
        rest = graphs.graph();
        rest.tasks.task(
                rest.overEachShot(longest),
                ArrayKernels::rest,
                graphs.context,
                graphs.control,
                arrays.fields,
                arrays.layers,
                arrays.image,
                rows,
                depth);
        for (FloatArray bank : arrays.banks) {
            Graphs.Graph graph = graphs.graph();
            for (int step = 0; step < STEPS_PER_GRAPH; step++) {
                graph.tasks.task(
                        graph.overEachCell(rows, depth),
                        WaveKernel::advance,
                        graphs.context,
                        graphs.control,
                        arrays.fields,
                        arrays.layers,
                        arrays.medium,
                        arrays.profiles,
                        arrays.spans,
                        arrays.probeIndex,
                        arrays.probeWeights,
                        arrays.records,
                        bank,
                        arrays.image,
                        rows,
                        depth,
                        scheme.steps(),
                        scheme.stride(),
                        sizes.capacity().probes(),
                        scheme.radius(),
                        features,
                        step % 2);
            }
            steps.add(graph);
            graph = graphs.graph();
            graph.tasks.task(
                    graph.overEachShot(longest),
                    ArrayKernels::checkpoint,
                    graphs.context,
                    graphs.control,
                    arrays.fields,
                    arrays.layers,
                    bank,
                    (int) sizes.fields(),
                    (int) sizes.layers());
            checkpoints.add(graph);
        }
        sum = graphs.graph();
        total = new FloatArray(scheme.cells());
        sum.tasks.task(
                sum.over(scheme.cells()),
                ArrayKernels::sumShots,
                graphs.context,
                graphs.control,
                arrays.image,
                total,
                scheme.cells());
        sum.fetch(total);
    }

    void rest(int shots) {
        orders.set(WaveKernel.SHOTS, shots);
        rest.run();
    }

    void advance(Lane.Kind kind, Segment segment, int store) {
        Scheme scheme = sizes.scheme();
        int first = segment.stepsBefore(scheme, kind);
        int end = first + segment.windows() * scheme.stride();
        // A graph's first launch has even parity, so an odd first step waits for one.
        int clock = first & ~1;
        orders.set(WaveKernel.CLOCK, clock);
        orders.set(WaveKernel.FIRST, first);
        orders.set(WaveKernel.END, end);
        orders.set(WaveKernel.FIRST_WINDOW, segment.first());
        int mode = switch (kind) {
            case FORWARD -> WaveKernel.FORWARD;
            case STORING -> WaveKernel.STORING;
            case REPLAY -> WaveKernel.REPLAY;
            case BORN -> WaveKernel.BORN;
            case ADJOINT -> WaveKernel.ADJOINT;
        };
        order(mode, store, sizes.capacity().checkpoints());
        for (; clock <= end; clock += STEPS_PER_GRAPH) {
            steps.get(store / storesPerBank).run();
        }
    }

    /** The mode is {@link WaveKernel#SAVE} or {@link WaveKernel#RESTORE}. */
    void checkpoint(int mode, int store, int checkpoint) {
        order(mode, store, checkpoint);
        checkpoints.get(store / storesPerBank).run();
    }

    /** A store holds each checkpoint for the whole batch, then the batch's q. */
    private void order(int mode, int store, int checkpointsBefore) {
        orders.set(WaveKernel.MODE, mode);
        orders.set(
                WaveKernel.STORE,
                sizes.batched(
                        store % storesPerBank * sizes.store() + checkpointsBefore * (sizes.fields() + sizes.layers())));
        order.run();
    }

    /** The last sweep's image, summed over its shots. */
    float[] image() {
        sum.run();
        return Segments.get(total, 0, total.getSize());
    }
}
