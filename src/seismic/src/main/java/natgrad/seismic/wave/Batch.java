package natgrad.seismic.wave;

import java.util.List;
import java.util.stream.IntStream;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;

/** One batch of shots on a lane. It counts the sweeps, and makes sure that the background is stored when needed. */
final class Batch {
    final Lane lane;

    /** The index of its first shot. */
    final int first;

    private final WaveSolver solver;
    private final List<GridShot> shots;
    private final List<Shot> unplaced;
    private final int store;

    Batch(WaveSolver solver, Lane lane, List<GridShot> shots, List<Shot> survey, int first, int store) {
        this.solver = solver;
        this.lane = lane;
        this.shots = shots;
        this.unplaced = survey.subList(first, first + shots.size());
        this.first = first;
        this.store = store;
        lane.load(shots);
    }

    /** The modelled gathers, in true amplitudes. */
    @SuppressWarnings("ReferenceEquality") // The list stands for this batch in this model.
    List<float[]> background() {
        WaveSolver.Background held = solver.stores.get(store);
        if (held == null || held.batch() != shots) {
            solver.stores.remove(store);
            lane.forward(store);
            solver.count(shots);
            gate();
            held = new WaveSolver.Background(shots, gathers(solver.plan.discrete.gain));
            if (store != Lane.NO_STORE) {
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
        lane.born(store);
        solver.count(shots);
        gate();
    }

    /** Migrates the lane's traces. The background must have been stored before they were set. */
    float[] adjoint() {
        solver.count(shots);
        gate();
        return lane.adjoint(store);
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

    float[] illumination() {
        background();
        return lane.illumination(store);
    }
}
