package natgrad.kernels.cpu;

import static natgrad.kernels.cpu.Simd.CELL;
import static natgrad.kernels.cpu.Simd.FLOAT;

import java.lang.foreign.MemorySegment;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane.Kind;
import natgrad.kernels.Scheme;
import org.jspecify.annotations.Nullable;

/** One propagation of one shot. Forward, Born and adjoint sweeps differ only in what goes in and what comes out. */
final class Sweep implements TimeSkewedTiling.Work {
    private final Kind kind;
    private final Fields fields;
    private final Scheme scheme;
    private final Recorder recorder;
    private final GridShot shot;
    private final Stepper stepper;
    private final PlacedProbes sources;
    private final PlacedProbes receivers;
    private final @Nullable StoreKernels store;

    Sweep(Kind kind, Fields fields, Recorder recorder, GridShot shot, float[] medium, @Nullable Store store) {
        this.kind = kind;
        this.fields = fields;
        this.scheme = fields.scheme;
        this.recorder = recorder;
        this.shot = shot;
        this.stepper = new Stepper(fields, shot.reach());
        this.sources = new PlacedProbes(shot.sources(), fields, medium);
        this.receivers = new PlacedProbes(shot.receivers(), fields, medium);
        this.store = store == null ? null : new StoreKernels(fields, store);
    }

    @Override
    public void run(int step, int firstSlab, int endSlab, int from, int to) {
        int time = kind == Kind.ADJOINT ? scheme.steps() - 1 - step : step;
        int window = time / scheme.stride();
        StoreKernels stored = time == window * scheme.stride() ? store : null;
        Patch patch = Patch.ofThisThread(step & 1);
        for (int group = firstSlab; group < endSlab; group += ActiveRegion.GROUP) {
            int end = Math.min(endSlab, group + ActiveRegion.GROUP);
            for (int slab = group; stored != null && kind.fires() && slab < end; slab++) {
                useStore(stored, true, patch, window, slab, from, to);
            }
            if (scheme.isVolume()) {
                stepper.advanceGroup(patch, window, group, from, to);
            } else {
                stepper.advancePlane(patch, window, from, to);
            }
            for (int slab = group; slab < end; slab++) {
                int next = 1 - patch.current;
                int row = slab * fields.rows;
                if (kind == Kind.ADJOINT) {
                    receivers.inject(next, row + from, row + to, recorder.records, recorder.offset(time));
                } else if (kind.fires() && time < shot.signal().length) {
                    sources.fire(next, row + from, row + to, shot.strengths(), shot.signal()[time]);
                }
                if (stored != null) {
                    useStore(stored, false, patch, window, slab, from, to);
                }
                if (scheme.freeSurface()) {
                    mirror(next, slab, from, to);
                }
                if (kind.records()) {
                    receivers.record(next, row + from, row + to, recorder.records, recorder.offset(time));
                }
            }
        }
    }

    private void useStore(
            StoreKernels stored, boolean beforeStep, Patch patch, int window, int slab, int from, int to) {
        ActiveRegion reach = shot.reach();
        int next = 1 - patch.current;
        patch.slab = slab;
        for (int column = 0; column < fields.columns; column++) {
            patch.rows(Math.max(from, reach.from(window, slab, column)), Math.min(to, reach.to(window, slab, column)))
                    .columns(column, column + 1);
            if (patch.rows() <= 0) {
                continue;
            }
            long line = reach.line(window, slab, column, patch.from);
            if (beforeStep) {
                stored.begin(patch, line);
            } else if (kind.fires()) {
                stored.finish(next, patch, line);
            } else if (kind == Kind.BORN) {
                stored.accumulate(next, Fields.MODEL, patch, line);
            } else {
                stored.accumulate(Fields.MODEL, next, patch, line);
            }
        }
    }

    private void mirror(int plane, int slab, int from, int to) {
        MemorySegment m = fields.memory;
        for (int row = from; row < to; row++) {
            long surface = fields.offset(plane, slab, row, scheme.down().layer());
            for (int distance = 1; distance < Scheme.HALO; distance++) {
                m.set(FLOAT, surface - distance * CELL, -m.get(FLOAT, surface + distance * CELL));
            }
        }
    }
}
