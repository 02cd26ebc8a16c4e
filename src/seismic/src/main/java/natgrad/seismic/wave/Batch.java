package natgrad.seismic.wave;

import java.util.List;
import java.util.stream.IntStream;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Segment;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;

/** One batch of shots on a lane. It counts the sweeps, and makes sure that the background is stored when needed. */
final class Batch {
    static final int NO_STORE = -1;

    final Lane lane;

    /** The index of its first shot. */
    final int first;

    private final WaveSolver solver;
    private final List<GridShot> shots;
    private final List<Shot> unplaced;
    private final int store;
    private final int segments;

    /** Which segment's q the store is known to hold, once the background is there. */
    private int storedSegment;

    Batch(WaveSolver solver, Lane lane, List<GridShot> shots, List<Shot> survey, int first, int store) {
        this.solver = solver;
        this.lane = lane;
        this.shots = shots;
        this.unplaced = survey.subList(first, first + shots.size());
        this.first = first;
        this.store = store;
        this.segments = solver.plan.capacity.segments();
        this.storedSegment = segments == 1 ? 0 : -1;
        lane.load(shots);
    }

    /** The modelled gathers, in true amplitudes. */
    @SuppressWarnings("ReferenceEquality") // The list stands for this batch in this model.
    List<float[]> background() {
        WaveSolver.Background held = solver.stores.get(store);
        if (held == null || held.batch() != shots) {
            solver.stores.remove(store);
            forward();
            gate();
            held = new WaveSolver.Background(shots, gathers(solver.plan.discrete.gain));
            if (store != NO_STORE) {
                solver.stores.put(store, held);
            }
        }
        return held.gathers();
    }

    List<float[]> gathers(double scale) {
        return lane.gathers().stream()
                .map(gather -> Floats.scale(scale, gather))
                .toList();
    }

    /** Gives the lane these gathers, scaled to peak at 1, and returns the factor that undoes that. */
    double setGathers(List<float[]> gathers) {
        double peak = gathers.stream().mapToDouble(Floats::maxAbs).max().orElseThrow();
        lane.setGathers(gathers.stream()
                .map(gather -> Floats.scale(peak == 0 ? 0 : 1 / peak, gather))
                .toList());
        return peak;
    }

    void born() {
        background();
        sweep(Lane.Kind.BORN);
        lane.record();
        gate();
    }

    /** Migrates the lane's traces. The background must have been stored before they were set. */
    float[] adjoint() {
        gate();
        sweep(Lane.Kind.ADJOINT);
        return lane.image();
    }

    /** Passes the lane's traces through the shots' gates. Traces with none stay on the device. */
    private void gate() {
        if (unplaced.stream().anyMatch(shot -> !shot.gates().isEmpty())) {
            List<float[]> traces = lane.gathers();
            lane.setGathers(IntStream.range(0, traces.size())
                    .mapToObj(i -> unplaced.get(i)
                            .gated(traces.get(i), solver.plan.survey().time()))
                    .toList());
        }
    }

    /** Leaves the last segment's q in the store, and a checkpoint before each segment if there are several. */
    private void forward() {
        boolean storing = store != NO_STORE;
        lane.begin(Lane.Kind.FORWARD);
        for (int index = 0; index < segments; index++) {
            if (storing && segments > 1) {
                lane.save(store, index);
            }
            advance(storing && index == segments - 1 ? Lane.Kind.STORING : Lane.Kind.FORWARD, index);
        }
        lane.record();
        storedSegment = segments - 1;
    }

    /** A Born or adjoint sweep. It stands aside while each segment's background is replayed from its checkpoint. */
    private void sweep(Lane.Kind kind) {
        lane.begin(kind);
        for (int done = 0; done < segments; done++) {
            int index = kind == Lane.Kind.ADJOINT ? segments - 1 - done : done;
            if (index != storedSegment) {
                lane.save(store, segments);
                lane.restore(store, index);
                advance(Lane.Kind.REPLAY, index);
                lane.restore(store, segments);
                storedSegment = index;
            }
            advance(kind, index);
        }
    }

    private void advance(Lane.Kind kind, int index) {
        Segment segment = Segment.of(solver.plan.discrete.scheme, index, segments);
        lane.advance(kind, segment, store);
        solver.count(shots, segment);
    }
}
