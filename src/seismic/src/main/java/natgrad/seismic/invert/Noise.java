package natgrad.seismic.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import org.jtransforms.fft.DoubleFFT_1D;

/** The noise in recorded data, measured where there can be no signal. */
final class Noise {
    private static final int FEWEST_SAMPLES = 4;

    /** Signal is taken to end at this multiple of the wavelet's highest frequency. */
    private static final double OUT_OF_BAND = 1.3;

    private static final int MOST_SHOTS = 16;

    private Noise() {}

    private static IntStream someShots(Survey survey) {
        int count = survey.shots().size();
        return IntStream.iterate(0, shot -> shot < count, shot -> shot + Math.ceilDiv(count, MOST_SHOTS));
    }

    /** The variance before the fastest wave could arrive: the median over traces, so that a bad one does not count. */
    static double beforeArrivals(Survey survey, Gathers observed, double fastest, Ranks ranks) {
        List<double[]> windows = new ArrayList<>();
        for (double[] ofShot : ranks.pool(
                someShots(survey),
                shot -> List.of(
                        quietWindows(survey.shots().get(shot), observed.gather(shot), survey.time(), fastest)))) {
            for (int i = 0; i < ofShot.length; i += 2) {
                windows.add(Arrays.copyOfRange(ofShot, i, i + 2));
            }
        }
        windows.sort(Comparator.comparingDouble(window -> window[0]));
        double half = windows.stream().mapToDouble(window -> window[1]).sum() / 2;
        for (double[] window : windows) {
            half -= window[1];
            if (half <= 0) {
                return window[0];
            }
        }
        return 0;
    }

    /** The mean square and the length of each trace's quiet start, by turns. */
    private static double[] quietWindows(Shot shot, float[] gather, Axis time, double fastest) {
        DoubleStream.Builder windows = DoubleStream.builder();
        for (int receiver = 0; receiver < shot.receivers().size(); receiver++) {
            int quiet = (int) Math.min(time.size(), time.index(shot.offset(receiver) / fastest));
            int start = receiver * time.size();
            if (quiet >= FEWEST_SAMPLES) {
                windows.add(Floats.energy(gather, start, start + quiet) / quiet).add(quiet);
            }
        }
        return windows.build().toArray();
    }

    /**
     * The power of the noise, taken as white, over that of a typical trace at its strongest frequency. The noise is
     * the greater of what precedes the arrivals and what lies above the band, since processing may have removed either.
     */
    static double overSignal(Survey survey, Gathers observed, double fastest, Ranks ranks) {
        double[] power = medianSpectrum(survey, observed, ranks);
        int firstQuiet = (int) Math.ceil(OUT_OF_BAND
                * survey.wavelet().highestFrequency()
                * 2
                * power.length
                * survey.time().spacing());
        double aboveBand = Arrays.stream(power).skip(firstQuiet).average().orElse(0);
        double peak = Vectors.maxAbs(power);
        return peak == 0 ? 0 : Math.max(aboveBand, beforeArrivals(survey, observed, fastest, ranks)) / peak;
    }

    /** The median over traces of the tapered periodogram, scaled so that white noise gives its variance. */
    private static double[] medianSpectrum(Survey survey, Gathers observed, Ranks ranks) {
        int samples = survey.time().size();
        int size = SpectralFilter.sizeFor(samples) / 2;
        double[] taper = Vectors.of(
                samples,
                i -> Math.pow(
                        Math.sin(Math.PI * Math.min(0.5, 4 * Math.min(i + 0.5, samples - i - 0.5) / samples)), 2));
        double scale = 1 / (Vectors.dot(taper, taper) * Math.log(2));
        DoubleFFT_1D fft = new DoubleFFT_1D(size);
        List<double[]> spectra = ranks.pool(someShots(survey), shot -> {
            List<double[]> ofShot = new ArrayList<>();
            float[] gather = observed.gather(shot);
            int traces = gather.length / samples;
            for (int trace = 0; trace < traces; trace += Math.ceilDiv(traces, 64)) {
                int start = trace * samples;
                double[] x = Vectors.of(size, i -> i < samples ? taper[i] * gather[start + i] : 0);
                fft.realForward(x);
                ofShot.add(Vectors.of(
                        size / 2, k -> scale * (x[2 * k] * x[2 * k] + (k == 0 ? 0 : x[2 * k + 1] * x[2 * k + 1]))));
            }
            return ofShot;
        });
        return Vectors.of(
                size / 2,
                k -> spectra.stream()
                        .mapToDouble(spectrum -> spectrum[k])
                        .sorted()
                        .toArray()[spectra.size() / 2]);
    }
}
