package natgrad.kernels.cpu;

import java.util.List;
import java.util.function.UnaryOperator;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Segment;
import natgrad.kernels.SpectralFilter;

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
        this.fields = new Fields(owner.scheme, owner.capacity, owner.arena);
        this.recorder = new Recorder(owner);
        this.traceFilter = new TraceFilter(owner.scheme.samples());
    }

    @Override
    public void load(List<GridShot> batch) {
        owner.capacity.require(batch);
        this.batch = batch;
    }

    private GridShot shot() {
        return batch.getFirst();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The very same array needs no second copy.
    public void begin(Kind kind) {
        if (loadedMedium != owner.medium) {
            loadedMedium = owner.medium;
            fields.write(Fields.MEDIUM, loadedMedium);
        }
        fields.rest();
        if (kind == Kind.BORN) {
            fields.write(Fields.MODEL, owner.scatterer);
        } else if (kind == Kind.ADJOINT) {
            recorder.fromGather(shot().receivers(), gather);
            fields.clear(Fields.MODEL);
        }
    }

    @Override
    public void advance(Kind kind, Segment segment, int store) {
        Store stored = switch (kind) {
            case FORWARD, CATCH_UP -> null;
            case STORING, REPLAY -> owner.store(store).layOut(shot().reach(), segment);
            case BORN, ADJOINT -> owner.store(store).holding(shot().reach(), segment);
        };
        new TimeSkewedTiling(
                        owner.scheme,
                        segment.stepsBefore(owner.scheme, kind),
                        segment.windows() * owner.scheme.stride(),
                        new Sweep(kind, fields, recorder, shot(), loadedMedium, stored))
                .sweep();
    }

    @Override
    public void save(int store, int checkpoint) {
        Fields.copy(fields.state(), owner.store(store).checkpoint(checkpoint));
    }

    @Override
    public void restore(int store, int checkpoint) {
        Fields.copy(owner.store(store).checkpoint(checkpoint), fields.state());
    }

    @Override
    public void record() {
        gather = recorder.toGather(shot().receivers());
    }

    @Override
    public float[] image() {
        return fields.read(Fields.MODEL);
    }

    @Override
    public void gate() {
        UnaryOperator<float[]> gates = shot().gates();
        if (gates != null) {
            gather = gates.apply(gather);
        }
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
    public List<float[]> gathers(double scale) {
        return List.of(scaled(gather, scale));
    }

    @Override
    public void setGathers(List<float[]> gathers, double scale) {
        gather = scaled(gathers.getFirst(), scale);
    }

    private static float[] scaled(float[] samples, double scale) {
        float[] scaled = new float[samples.length];
        for (int i = 0; i < samples.length; i++) {
            scaled[i] = (float) (scale * samples[i]);
        }
        return scaled;
    }
}
