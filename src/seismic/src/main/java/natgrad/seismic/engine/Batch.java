package natgrad.seismic.engine;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import natgrad.core.NotFiniteException;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Segment;
import natgrad.kernels.WorkerPool;
import natgrad.seismic.Floats;
import org.jspecify.annotations.Nullable;

/** Some shots in one model, placed on the grid, with their background as far as it has been propagated. */
final class Batch {
    static final int NO_STORE = -1;

    /** The index of its first shot. */
    final int first;

    private final WaveSolver solver;
    private final List<GridShot> shots;
    private final @Nullable Tape tape;
    private @Nullable List<float[]> background;

    Batch(WaveSolver solver, int first, List<GridShot> shots, int store) {
        this.solver = solver;
        this.first = first;
        this.shots = shots;
        this.tape = store == NO_STORE
                ? null
                : new Tape(
                        solver.plan.room(shots.stream().map(GridShot::reach).toList()),
                        store,
                        segment -> solver.count(shots, segment));
    }

    void load(Lane lane) {
        lane.load(shots);
    }

    /** The modelled gathers, in true amplitudes. The first call overwrites the lane's traces. */
    List<float[]> background(Lane lane) {
        if (background == null) {
            if (tape == null) {
                Segment whole = new Segment(0, solver.plan.discrete.scheme.windows(), 0);
                lane.begin(Lane.Kind.FORWARD);
                lane.advance(Lane.Kind.FORWARD, whole, NO_STORE);
                solver.count(shots, whole);
            } else {
                tape.forward(lane);
            }
            record(lane);
            background = gathers(lane, solver.plan.discrete.gain);
        }
        return background;
    }

    /** The lane's traces times a factor, which must all be finite. */
    static List<float[]> gathers(Lane lane, double scale) {
        List<float[]> gathers = lane.gathers(scale);
        if (!Double.isFinite(peak(gathers))) {
            throw new NotFiniteException(
                    "The modelled traces hold NaN or infinity. Either the wavelet is so large that they overflow float32, or the waves have grown without bound.");
        }
        return gathers;
    }

    private static double peak(List<float[]> gathers) {
        return Collections.max(WorkerPool.map(gathers.size(), i -> Floats.maxAbs(gathers.get(i))));
    }

    /** Gives the lane these gathers, scaled to peak at 1, and returns the factor that undoes that. */
    static double setGathers(Lane lane, List<float[]> gathers) {
        double peak = peak(gathers);
        if (!Double.isFinite(peak)) {
            throw new NotFiniteException(
                    "The traces to migrate hold NaN or infinity. Data near 1e38 overflow float32: scale them down.");
        }
        lane.setGathers(gathers, peak == 0 ? 0 : 1 / peak);
        return peak;
    }

    void born(Lane lane) {
        Objects.requireNonNull(tape).born(lane);
        record(lane);
    }

    /** Migrates the lane's traces. The background or a Born sweep must have come before they were set. */
    float[] adjoint(Lane lane) {
        lane.gate();
        Objects.requireNonNull(tape).adjoint(lane);
        return lane.image();
    }

    private void record(Lane lane) {
        lane.record();
        lane.gate();
    }
}
