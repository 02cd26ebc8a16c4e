package natgrad.kernels.cpu;

import static natgrad.kernels.Scheme.LAYER;
import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane.Kind;
import natgrad.kernels.Reach;
import natgrad.kernels.Scheme;
import natgrad.kernels.cpu.StoreKernels.Span;
import org.jspecify.annotations.Nullable;

/** One propagation of one shot. Forward, Born and adjoint sweeps differ only in what goes in and what comes out. */
final class Sweep implements Wavefront.Work {
    private final Kind kind;
    private final Fields fields;
    private final Scheme scheme;
    private final Recorder recorder;
    private final GridShot shot;
    private final Reach reach;
    private final PlacedProbes sources;
    private final PlacedProbes receivers;
    private final @Nullable Store store;

    /** For each combination of layers. */
    private final Step[] kernels;

    Sweep(Kind kind, Fields fields, Recorder recorder, GridShot shot, float[] medium, @Nullable Store store) {
        this.kind = kind;
        this.fields = fields;
        this.scheme = fields.scheme;
        this.recorder = recorder;
        this.shot = shot;
        this.reach = shot.reach();
        this.sources = new PlacedProbes(shot.sources(), fields, medium);
        this.receivers = new PlacedProbes(shot.receivers(), fields, medium);
        this.store = store;
        this.kernels = IntStream.range(0, 1 << scheme.axes().size())
                .mapToObj(layers ->
                        new Step.Variant(scheme.radius(), scheme.isVolume(), scheme.hasDensity(), layers).kernel())
                .toArray(Step[]::new);
    }

    @Override
    public void run(int step, int firstSlab, int endSlab, int from, int to) {
        int time = kind == Kind.ADJOINT ? scheme.steps() - 1 - step : step;
        int window = time / scheme.stride();
        Store stored = time == window * scheme.stride() ? store : null;
        int current = step & 1;
        int next = 1 - current;
        // Slab after slab within a column, so that most of the neighbouring slabs' lines are in the first-level cache.
        for (int column = 0; column < fields.columns; column++) {
            for (int slab = firstSlab; slab < endSlab; slab++) {
                int first = Math.max(from, reach.from(window, slab, column));
                int last = Math.min(to, reach.to(window, slab, column));
                if (first < last) {
                    if (stored != null && kind.fires()) {
                        new StoreKernels(fields, stored)
                                .begin(current, span(stored, window, slab, column, first, last));
                    }
                    advance(current, slab, column, first, last);
                }
            }
        }
        for (int slab = firstSlab; slab < endSlab; slab++) {
            int row = slab * fields.rows;
            if (kind == Kind.ADJOINT) {
                receivers.inject(next, row + from, row + to, recorder.records, recorder.offset(time));
            } else if (kind.fires() && time < shot.signal().length) {
                sources.fire(next, row + from, row + to, shot.strengths(), shot.signal()[time]);
            }
            if (stored != null) {
                useStore(stored, window, next, slab, from, to);
            }
            if (scheme.freeSurface()) {
                mirror(next, slab, from, to);
            }
            if (kind.records()) {
                receivers.record(next, row + from, row + to, recorder.records, recorder.offset(time));
            }
        }
    }

    private Span span(Store stored, int window, int slab, int column, int from, int to) {
        return new Span(slab, column, from, to, stored.offset(reach.line(window, slab, column, from)));
    }

    private void advance(int current, int slab, int column, int from, int to) {
        int layers = fields.layers.of(slab, column);
        int inner = Math.clamp(LAYER, from, to);
        int far = Math.clamp(fields.rows - LAYER, from, to);
        if (from < inner) {
            kernels[layers | Layers.ACROSS].advance(fields, current, slab, column, from, inner);
        }
        if (inner < far) {
            kernels[layers].advance(fields, current, slab, column, inner, far);
        }
        if (far < to) {
            kernels[layers | Layers.ACROSS].advance(fields, current, slab, column, far, to);
        }
    }

    private void useStore(Store stored, int window, int next, int slab, int from, int to) {
        StoreKernels passes = new StoreKernels(fields, stored);
        for (int column = 0; column < fields.columns; column++) {
            int first = Math.max(from, reach.from(window, slab, column));
            int last = Math.min(to, reach.to(window, slab, column));
            if (first < last) {
                Span span = span(stored, window, slab, column, first, last);
                if (kind.fires()) {
                    passes.finish(next, span);
                } else if (kind == Kind.BORN) {
                    passes.accumulate(next, Fields.MODEL, span);
                } else {
                    passes.accumulate(Fields.MODEL, next, span);
                }
            }
        }
    }

    private void mirror(int plane, int slab, int from, int to) {
        MemorySegment m = fields.memory;
        for (int row = from; row < to; row++) {
            long surface = fields.offset(plane, slab, row, LAYER);
            for (int distance = 1; distance < Scheme.HALO; distance++) {
                m.set(FLOAT, surface - distance * CELL, -m.get(FLOAT, surface + distance * CELL));
            }
        }
    }
}
