package natgrad.kernels.cpu;

import java.util.List;
import natgrad.kernels.Cores;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Reach;
import natgrad.kernels.SpectralFilter;
import org.jspecify.annotations.Nullable;

/** One shot at a time. Cores that have no lane of their own join in its sweeps. */
final class CpuLane implements Lane {
    private final CpuPropagator owner;
    private final Fields fields;
    private final Recorder recorder;
    private final TraceFilter traceFilter;
    private List<GridShot> batch = List.of();
    private float[] loadedMedium = {};
    private float[] gather = {};

    CpuLane(CpuPropagator owner) {
        this.owner = owner;
        this.fields = new Fields(owner.scheme, owner.arena);
        this.recorder = new Recorder(owner);
        this.traceFilter = new TraceFilter(owner.scheme.samples());
    }

    @Override
    public void load(List<GridShot> batch) {
        // The vector kernels may run without bounds checks, so their extents are checked here.
        if (!owner.capacity.holds(batch)) {
            throw new IllegalArgumentException("The batch exceeds " + owner.capacity);
        }
        this.batch = batch;
    }

    private GridShot shot() {
        return batch.getFirst();
    }

    private Store stored(int store) {
        return owner.store(store).holding(shot().reach());
    }

    @Override
    public void forward(int store) {
        sweep(Sweep.Kind.FORWARD, store == NO_STORE ? null : owner.store(store).layOut(shot().reach()));
        gather = recorder.toGather(shot().receivers());
    }

    @Override
    public void born(int store) {
        fields.write(Fields.MODEL, owner.scatterer);
        sweep(Sweep.Kind.BORN, stored(store));
        gather = recorder.toGather(shot().receivers());
    }

    @Override
    public float[] adjoint(int store) {
        recorder.fromGather(shot().receivers(), gather);
        fields.clear(Fields.MODEL);
        sweep(Sweep.Kind.ADJOINT, stored(store));
        return fields.read(Fields.MODEL);
    }

    @SuppressWarnings("ReferenceEquality") // The very same array needs no second copy.
    private void sweep(Sweep.Kind kind, @Nullable Store store) {
        if (loadedMedium != owner.medium) {
            loadedMedium = owner.medium;
            fields.write(Fields.MEDIUM, loadedMedium);
        }
        fields.rest();
        Wavefront.sweep(
                owner.scheme.steps(), fields.rows, new Sweep(kind, fields, recorder, shot(), loadedMedium, store));
    }

    @Override
    public float[] illumination(int store) {
        Store stored = stored(store);
        Reach reach = shot().reach();
        fields.clear(Fields.MODEL);
        Cores.forEach(fields.columns, column -> {
            for (int window = 0; window < owner.scheme.windows(); window++) {
                int from = reach.from(window, column);
                StoreKernels.illuminate(
                        fields,
                        column,
                        from,
                        reach.to(window, column),
                        stored.memory,
                        stored.offset(window, column, from));
            }
        });
        return fields.read(Fields.MODEL);
    }

    @Override
    public void filter(SpectralFilter filter) {
        traceFilter.apply(filter, gather);
    }

    @Override
    public double energy() {
        double sum = 0;
        for (double sample : gather) {
            sum += sample * sample;
        }
        return sum;
    }

    @Override
    public List<float[]> gathers() {
        return List.of(gather.clone());
    }

    @Override
    public void setGathers(List<float[]> gathers) {
        gather = gathers.getFirst();
    }
}
