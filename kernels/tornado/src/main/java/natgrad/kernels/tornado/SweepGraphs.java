package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.List;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** The graphs that advance wavefields and turn them into images. */
final class SweepGraphs {
    /** Launches in a graph. More of them spread its overhead further, but each is compiled by itself. */
    private static final int STEPS_PER_GRAPH = 16;

    private final Sizes sizes;
    private final int storesPerBank;
    private final IntArray orders;
    private final FloatArray total;
    private final Graphs.Graph begin;
    private final Graphs.Graph sum;
    private final List<Graphs.Graph> steps = new ArrayList<>();
    private final List<Graphs.Graph> illuminations = new ArrayList<>();

    SweepGraphs(Graphs graphs, Resident arrays, Sizes sizes) {
        this.sizes = sizes;
        this.storesPerBank = arrays.storesPerBank;
        Scheme scheme = sizes.scheme();
        int rows = scheme.rows();
        int depth = scheme.depth();
        int features =
                (scheme.freeSurface() ? WaveKernel.FREE_SURFACE : 0) | (scheme.hasDensity() ? WaveKernel.DENSITY : 0);

        begin = graphs.graph();
        orders = begin.sending(new IntArray(WaveKernel.CONTROL_LENGTH));
        begin.tasks.task(
                begin.overEachShot(Math.max(sizes.fields(), sizes.layers())),
                ArrayKernels::begin,
                graphs.context,
                graphs.control,
                orders,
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
                    graph.overEachShot(scheme.cells()),
                    ArrayKernels::illuminate,
                    graphs.context,
                    graphs.control,
                    arrays.spans,
                    bank,
                    arrays.image,
                    rows,
                    depth,
                    scheme.windows());
            illuminations.add(graph);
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

    void sweep(int mode, int store, int shots) {
        begin(mode, store, shots);
        for (int launched = 0; launched <= sizes.scheme().steps(); launched += STEPS_PER_GRAPH) {
            steps.get(store / storesPerBank).run();
        }
    }

    void illuminate(int store, int shots) {
        begin(WaveKernel.FORWARD, store, shots);
        illuminations.get(store / storesPerBank).run();
    }

    /** The last sweep's image, summed over its shots. */
    float[] image() {
        sum.run();
        return Segments.get(total, 0, total.getSize());
    }

    private void begin(int mode, int store, int shots) {
        orders.set(WaveKernel.MODE, mode);
        orders.set(WaveKernel.STORE, store % storesPerBank * sizes.batched(sizes.store()));
        orders.set(WaveKernel.SHOTS, shots);
        begin.run();
    }
}
