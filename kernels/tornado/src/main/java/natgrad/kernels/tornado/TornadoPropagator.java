package natgrad.kernels.tornado;

import java.util.List;
import java.util.Objects;
import natgrad.kernels.Capacity;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Propagator;
import natgrad.kernels.Segment;
import natgrad.kernels.SpectralFilter;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;

/** A device's one lane. Its graphs are built once, and each is compiled when it first runs. */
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

    TornadoPropagator(TornadoDevice device, Sizes sizes, long longestArray) {
        int cells = sizes.scheme().cells();
        capacity = sizes.capacity();
        graphs = new Graphs(device);
        Resident arrays = new Resident(graphs, sizes, longestArray);
        uploadMedium = graphs.graph();
        medium = uploadMedium.upload(arrays.medium, WaveKernel.MEDIUM * cells, cells);
        uploadScatterer = graphs.graph();
        scatterer = uploadScatterer.upload(arrays.medium, WaveKernel.SCATTERER * cells, cells);
        loader = new BatchLoader(graphs, arrays, sizes);
        sweeps = new SweepGraphs(graphs, arrays, sizes);
        traces = new TraceGraphs(graphs, arrays, sizes);
        graphs.start();
    }

    @Override
    public void setMedium(float[] values) {
        Segments.put(values, medium, 0);
        uploadMedium.run();
    }

    @Override
    public void setScatterer(float[] values) {
        Segments.put(values, scatterer, 0);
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
            // Nothing checks an index on the device.
            if (!capacity.holds(shots)) {
                throw new IllegalArgumentException("The batch exceeds " + capacity);
            }
            graphs.setShots(shots.size());
            loader.load(shots);
            batch = shots;
        }
    }

    @Override
    public void begin(Kind kind) {
        if (kind == Kind.ADJOINT) {
            traces.toRecords.run();
        }
        sweeps.rest(batch.size());
    }

    @Override
    public void advance(Kind kind, Segment segment, int store) {
        sweeps.advance(kind, segment, kind == Kind.FORWARD ? 0 : Objects.checkIndex(store, capacity.stores()));
    }

    @Override
    public void save(int store, int checkpoint) {
        checkpoint(WaveKernel.SAVE, store, checkpoint);
    }

    @Override
    public void restore(int store, int checkpoint) {
        checkpoint(WaveKernel.RESTORE, store, checkpoint);
    }

    private void checkpoint(int mode, int store, int checkpoint) {
        sweeps.checkpoint(
                mode,
                Objects.checkIndex(store, capacity.stores()),
                Objects.checkIndex(checkpoint, capacity.checkpoints()));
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
    public void filter(SpectralFilter filter) {
        traces.filter(filter);
    }

    @Override
    public double energy() {
        return traces.energy(batch.size());
    }

    @Override
    public List<float[]> gathers() {
        return traces.gathers(batch);
    }

    @Override
    public void setGathers(List<float[]> gathers) {
        traces.setGathers(gathers);
    }

    @Override
    public void close() {
        graphs.close();
    }
}
