package natgrad.seismic.invert;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.Resumable;
import natgrad.core.optimise.StateSerialiser;
import natgrad.seismic.Wavelet;

/** How far an inversion has come, as of the start of its current stage. */
public final class InversionState implements Resumable {
    int stage;
    int iterations;
    double solves;
    double[] velocity;
    long draws;

    /** The model of the latest calibration, and the solves spent when that ended. */
    double[] calibrated;

    double calibratedAfter;

    /** Of the models calibrated so far, the one that predicts the held-out shots best. */
    double[] best;

    /** The wavelet of each calibration. */
    List<Wavelet> wavelets = List.of();

    private final long began = System.nanoTime();
    private double earlierSeconds;

    InversionState(double[] start) {
        this.velocity = start;
        this.calibrated = start;
        this.best = start;
    }

    /**
     * Converts what version 0.1.0 saved. Its optimiser no longer exists, so the run goes on from its model, its band and
     * its spent budget.
     *
     * @param solves as of its last iteration
     */
    public static List<double[]> fromFirstFormat(List<double[]> saved, double solves) {
        // Nine entries, then the wavelets, then the optimiser's iteration, draws, first norm, point and estimate.
        int optimiser = 9 + (int) saved.get(8)[0];
        InversionState state = new InversionState(saved.get(optimiser + 4));
        state.stage = (int) saved.get(0)[0];
        state.iterations = (int) (saved.get(1)[0] + saved.get(optimiser)[0]);
        state.solves = solves;
        state.calibratedAfter = solves;
        state.draws = (long) saved.get(4)[0];
        state.earlierSeconds = saved.get(6)[0];
        return new ArrayList<>(StateSerialiser.of(state));
    }

    double seconds() {
        return earlierSeconds + (System.nanoTime() - began) * 1e-9;
    }

    void add(Wavelet wavelet) {
        wavelets = Stream.concat(wavelets.stream(), Stream.of(wavelet)).toList();
    }

    void finishStage(Iterate last, long drawn) {
        velocity = last.parameters();
        solves += last.solves();
        iterations += last.iteration();
        draws = drawn;
    }

    @Override
    public void exchange(StateSerialiser state) {
        stage = state.keep(stage);
        iterations = state.keep(iterations);
        solves = state.keep(solves);
        velocity = state.keep(velocity);
        draws = state.keep(draws);
        calibrated = state.keep(calibrated);
        calibratedAfter = state.keep(calibratedAfter);
        best = state.keep(best);
        double seconds = seconds();
        earlierSeconds += state.keep(seconds) - seconds;
        double[] intervals =
                state.keep(wavelets.stream().mapToDouble(Wavelet::interval).toArray());
        List<double[]> samples =
                state.keep(wavelets.stream().map(Wavelet::samples).toList());
        if (samples.size() != wavelets.size()) {
            wavelets = IntStream.range(0, intervals.length)
                    .mapToObj(i -> new Wavelet(samples.get(i), intervals[i]))
                    .toList();
        }
    }
}
