package natgrad.seismic.invert;

import java.util.List;
import java.util.stream.Stream;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.Resumable;
import natgrad.core.optimise.StateSerialiser;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.WaveletEstimation;

/** How far an inversion has come, as of the start of its current band. */
final class InversionState implements Resumable {
    int band;
    int iterations;
    double solves;
    double[] velocity;
    long draws;

    /** The estimates of the wavelet so far. */
    List<Wavelet> wavelets = List.of();

    /** The iterations done when the last of them was made. */
    int estimatedAt = -1;

    private final long began = System.nanoTime();
    private double earlierSeconds;

    InversionState(double[] start) {
        this.velocity = start;
    }

    double seconds() {
        return earlierSeconds + (System.nanoTime() - began) * 1e-9;
    }

    void estimate(WaveletEstimation estimation) {
        wavelets = Stream.concat(wavelets.stream(), Stream.of(estimation.in(velocity)))
                .toList();
        solves += estimation.solves();
        estimatedAt = iterations;
    }

    void finishBand(Iterate last, long drawn) {
        velocity = last.parameters();
        solves += last.solves();
        iterations += last.iteration();
        draws = drawn;
    }

    @Override
    public void exchange(StateSerialiser state) {
        band = state.keep(band);
        iterations = state.keep(iterations);
        solves = state.keep(solves);
        velocity = state.keep(velocity);
        draws = state.keep(draws);
        estimatedAt = state.keep(estimatedAt);
        double seconds = seconds();
        earlierSeconds += state.keep(seconds) - seconds;
        double interval =
                state.keep(wavelets.isEmpty() ? 0 : wavelets.getFirst().interval());
        List<double[]> samples =
                state.keep(wavelets.stream().map(Wavelet::samples).toList());
        if (samples.size() != wavelets.size()) {
            wavelets =
                    samples.stream().map(saved -> new Wavelet(saved, interval)).toList();
        }
    }
}
