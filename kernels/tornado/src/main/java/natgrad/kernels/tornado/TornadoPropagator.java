package natgrad.kernels.tornado;

import java.util.List;
import java.util.Objects;
import natgrad.kernels.Capacity;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Propagator;
import natgrad.kernels.Segment;
import natgrad.kernels.SpectralFilter;
import natgrad.kernels.Traffic;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** A device's one lane. Its graphs are built once, and run many times. */
final class TornadoPropagator implements Propagator, Lane {
    private final Capacity capacity;
    private final Graphs graphs;
    private final Graphs.Graph uploadMedium;
    private final Graphs.Graph uploadScatterer;
    private final FloatArray medium;
    private final FloatArray scatterer;
    private final BatchLoader loader;
    private final SweepGraphs sweeps;
    private final TraceGraphs traces;
    private List<GridShot> batch = List.of();

    static TornadoPropagator open(TornadoDevice device, Sizes sizes, Tuning tuning) {
        Graphs graphs = new Graphs(device, Control.length(sizes.scheme()), sizes.longestWorking());
        try {
            return new TornadoPropagator(graphs, sizes, tuning);
        } catch (RuntimeException | Error failure) {
            try (graphs) {
                throw failure;
            }
        }
    }

    private TornadoPropagator(Graphs graphs, Sizes sizes, Tuning tuning) {
        this.capacity = sizes.capacity();
        this.graphs = graphs;
        Shape shape = new Shape(sizes.scheme(), capacity, tuning.run());
        Resident arrays = new Resident(graphs, sizes, shape, tuning);
        uploadMedium = graphs.graph();
        medium = uploadMedium.upload(arrays.medium);
        uploadScatterer = graphs.graph();
        scatterer = uploadScatterer.upload(arrays.scatterer);
        loader = new BatchLoader(graphs, arrays, shape);
        sweeps = new SweepGraphs(graphs, arrays, sizes, shape, tuning);
        traces = new TraceGraphs(graphs, arrays, sizes);
        graphs.start();
    }

    @Override
    public void setMedium(float[] values) {
        Segments.put(values, medium, 0, 1);
        uploadMedium.run();
    }

    @Override
    public void setScatterer(float[] values) {
        Segments.put(values, scatterer, 0, 1);
        uploadScatterer.run();
    }

    @Override
    public Lane lane(int index) {
        Objects.checkIndex(index, 1);
        return this;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The very same list needs no second upload.
    public void load(List<GridShot> shots) {
        if (shots != batch) {
            capacity.require(shots);
            graphs.setShots(shots.size());
            loader.load(shots);
            sweeps.load(shots);
            traces.loadGates(shots);
            batch = shots;
        }
    }

    @Override
    public void begin(Kind kind) {
        if (kind == Kind.ADJOINT) {
            traces.toRecords.run();
        }
        sweeps.begin(kind);
    }

    @Override
    public void advance(Kind kind, Segment segment, int store) {
        sweeps.advance(kind, segment, store);
    }

    @Override
    public void save(int store, int checkpoint) {
        sweeps.checkpoint(Control.KEEP, store, checkpoint);
    }

    @Override
    public void restore(int store, int checkpoint) {
        sweeps.checkpoint(Control.RESTORE, store, checkpoint);
    }

    @Override
    public void record() {
        traces.fromRecords.run();
    }

    @Override
    public float[] image() {
        return sweeps.image();
    }

    @Override
    public void gate() {
        traces.gate();
    }

    @Override
    public void filter(SpectralFilter filter) {
        traces.filter(filter);
    }

    @Override
    public double energy() {
        return traces.energy(batch.size());
    }

    @Override
    public List<float[]> gathers(double scale) {
        return traces.gathers(batch, scale);
    }

    @Override
    public void setGathers(List<float[]> gathers, double scale) {
        traces.setGathers(gathers, scale);
    }

    @Override
    public Traffic profile(Runnable work) {
        return graphs.profile(work);
    }

    @Override
    public void close() {
        graphs.close();
    }
}
