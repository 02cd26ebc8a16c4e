package natgrad.kernels.cpu;

import static natgrad.kernels.Scheme.LAYER;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;

import java.lang.foreign.MemorySegment;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane.Kind;
import natgrad.kernels.Scheme;
import org.jspecify.annotations.Nullable;

/** One propagation of one shot. Forward, Born and adjoint sweeps differ only in what goes in and what comes out. */
final class Sweep implements Wavefront.Work {
    private final Kind kind;
    private final Fields fields;
    private final Scheme scheme;
    private final Recorder recorder;
    private final GridShot shot;
    private final PlacedProbes sources;
    private final PlacedProbes receivers;
    private final @Nullable Store store;
    private final Step interior;
    private final Step side;
    private final Step cap;
    private final Step corner;

    Sweep(Kind kind, Fields fields, Recorder recorder, GridShot shot, float[] medium, @Nullable Store store) {
        this.kind = kind;
        this.fields = fields;
        this.scheme = fields.scheme;
        this.recorder = recorder;
        this.shot = shot;
        this.sources = new PlacedProbes(shot.sources(), fields, medium);
        this.receivers = new PlacedProbes(shot.receivers(), fields, medium);
        this.store = store;
        this.interior = kernel(false, false);
        this.side = kernel(true, false);
        this.cap = kernel(false, true);
        this.corner = kernel(true, true);
    }

    private Step kernel(boolean layerAcross, boolean layerDown) {
        return new Step.Variant(scheme.radius(), layerAcross, layerDown, scheme.hasDensity()).kernel();
    }

    @Override
    public void run(int step, int from, int to) {
        int time = kind == Kind.ADJOINT ? scheme.steps() - 1 - step : step;
        int window = time / scheme.stride();
        Store stored = time == window * scheme.stride() ? store : null;
        int current = step & 1;
        int next = 1 - current;
        boolean fires = kind != Kind.BORN && kind != Kind.ADJOINT;
        for (int column = 0; column < fields.columns; column++) {
            int first = Math.max(from, shot.reach().from(window, column));
            int last = Math.min(to, shot.reach().to(window, column));
            if (first < last) {
                if (stored != null && fires) {
                    StoreKernels.begin(
                            fields, current, column, first, last, stored.memory, stored.offset(window, column, first));
                }
                advance(current, column, first, last);
            }
        }
        if (kind == Kind.ADJOINT) {
            receivers.inject(next, from, to, recorder.records, recorder.offset(time));
        } else if (fires && time < shot.signal().length) {
            sources.fire(next, from, to, shot.strengths(), shot.signal()[time]);
        }
        if (stored != null) {
            useStore(stored, window, next, from, to);
        }
        if (scheme.freeSurface()) {
            mirror(next, from, to);
        }
        if (kind != Kind.ADJOINT && kind != Kind.REPLAY) {
            receivers.record(next, from, to, recorder.records, recorder.offset(time));
        }
    }

    private void advance(int current, int column, int from, int to) {
        boolean outer = column == 0 || column == fields.columns - 1;
        int inner = Math.clamp(LAYER, from, to);
        int far = Math.clamp(fields.rows - LAYER, from, to);
        if (from < inner) {
            (outer ? corner : side).advance(fields, current, column, from, inner);
        }
        if (inner < far) {
            (outer ? cap : interior).advance(fields, current, column, inner, far);
        }
        if (far < to) {
            (outer ? corner : side).advance(fields, current, column, far, to);
        }
    }

    private void useStore(Store stored, int window, int next, int from, int to) {
        for (int column = 0; column < fields.columns; column++) {
            int first = Math.max(from, shot.reach().from(window, column));
            int last = Math.min(to, shot.reach().to(window, column));
            if (first < last) {
                long at = stored.offset(window, column, first);
                switch (kind) {
                    case FORWARD, STORING, REPLAY ->
                        StoreKernels.finish(fields, next, column, first, last, stored.memory, at);
                    case BORN ->
                        StoreKernels.accumulate(fields, next, Fields.MODEL, column, first, last, stored.memory, at);
                    case ADJOINT ->
                        StoreKernels.accumulate(fields, Fields.MODEL, next, column, first, last, stored.memory, at);
                }
            }
        }
    }

    private void mirror(int plane, int from, int to) {
        MemorySegment m = fields.memory;
        for (int row = from; row < to; row++) {
            long surface = fields.offset(plane, row, LAYER);
            for (int distance = 1; distance < Scheme.HALO; distance++) {
                m.set(FLOAT, surface - distance * CELL, -m.get(FLOAT, surface + distance * CELL));
            }
        }
    }
}
