package natgrad.seismic.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.kernels.SpectralFilter;
import natgrad.seismic.Gate;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Wavelet;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.WaveSolver;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * Finds the wavelet that best explains the data in a given model. It fires the survey's own wavelet P as a probe, to
 * get traces U where the data are D. At each frequency the wavelet is then P H, with H = ΣŪD / ΣŪU over the traces.
 *
 * <p>Only each shot's nearest traces count. They are the least bent by the model's errors, which would make H too small.
 * H is shrunk to zero where it does not stand clear of its standard error, to keep out the noise beyond the source's
 * band. The wavelet is causal, and ends half a record after its peak.
 */
public final class WaveletEstimation {
    private static final int MOST_SHOTS = 16;

    /** The share of a shot's traces that count as its nearest. */
    private static final double NEAREST = 0.04;

    private static final int FEWEST_TRACES = 4;

    /** Frequencies at which the probe's traces have less than this share of their peak power are not estimated. */
    private static final double FLOOR = 1e-7;

    private static final double STANDARD_ERRORS = 1.5;

    /** Traces fade over this share of the record, so that their cut ends do not spread over all frequencies. */
    private static final double FADE = 0.2;

    /** A trace's ŪD, ŪU and D̄D at each frequency. */
    private record Products(double[] real, double[] imaginary, double[] modelled, double[] observed) {
        static final int ROWS = 4;

        Products(List<double[]> rows) {
            this(rows.get(0), rows.get(1), rows.get(2), rows.get(3));
        }
    }

    private final Plan plan;
    private final Gathers observed;
    private final Ranks ranks;
    private final int[] shots;
    private final Axis time;
    private final int size;
    private final int frequencies;
    private final double[] taper;
    private final DoubleFFT_1D fft;

    /** The plan's survey gives the probe and the gates. The observed gathers are not yet gated. */
    public WaveletEstimation(Plan plan, Gathers observed, Ranks ranks) {
        this.ranks = ranks;
        this.plan = plan;
        this.observed = observed;
        this.shots = plan.survey().spreadOut(MOST_SHOTS);
        this.time = plan.survey().time();
        this.size = SpectralFilter.sizeFor(time.size());
        double reach = 2 * plan.survey().wavelet().highestFrequency();
        this.frequencies = (int) Math.min(size / 2.0, Math.ceil(reach * size * time.spacing()));
        Gate fade = new Gate(1, Double.NEGATIVE_INFINITY, (1 - FADE) * time.last(), FADE * time.last());
        this.taper = Vectors.of(time.size(), i -> fade.at(time.position(i)));
        this.fft = new DoubleFFT_1D(size);
    }

    /** What each estimate costs. */
    public double solves() {
        return (double) shots.length / plan.survey().shots().size();
    }

    public Wavelet in(double[] velocity) {
        List<Products> traces = products(velocity);
        double[] power = Vectors.of(frequencies, k -> sum(traces, trace -> trace.modelled()[k]));
        double floor = FLOOR * Vectors.maxAbs(power);
        if (!(floor > 0)) {
            throw new InputException(
                    "No wavelet can be estimated: no modelled wave reaches the nearest traces. Check the geometry and the mutes.");
        }
        Wavelet probe = plan.survey().wavelet();
        double[] spectrum = new double[size];
        for (int k = 1; k < frequencies; k++) {
            double[] h = ratio(traces, k, power[k] + floor);
            double[] p = probe.spectrum(2 * Math.PI * k / (size * time.spacing()));
            spectrum[2 * k] = (h[0] * p[0] - h[1] * p[1]) / time.spacing();
            spectrum[2 * k + 1] = (h[0] * p[1] + h[1] * p[0]) / time.spacing();
        }
        fft.realInverse(spectrum, true);
        return causal(spectrum, 0.5 / probe.highestFrequency());
    }

    private List<Products> products(double[] velocity) {
        int[] own = Arrays.stream(shots).filter(ranks::owns).toArray();
        List<Shot> fired =
                Arrays.stream(own).mapToObj(plan.survey().shots()::get).toList();
        Map<Integer, List<double[]>> rows = new ConcurrentHashMap<>();
        try (WaveSolver solver = new WaveSolver(plan)) {
            solver.in(velocity, fired).visit(false, (shot, modelled) -> {
                float[] data = fired.get(shot).gated(observed.gather(own[shot]), time);
                rows.put(
                        own[shot],
                        nearest(fired.get(shot))
                                .flatMap(trace -> products(spectrum(modelled, trace), spectrum(data, trace)))
                                .toList());
            });
        }
        return ranks.pool(rows).stream()
                .gather(Gatherers.windowFixed(Products.ROWS))
                .map(Products::new)
                .toList();
    }

    private static Stream<Integer> nearest(Shot shot) {
        int count = shot.receivers().size();
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(shot::offset))
                .limit(Math.max(FEWEST_TRACES, Math.round(NEAREST * count)));
    }

    private double[] spectrum(float[] gather, int trace) {
        double[] x = Vectors.of(size, i -> i < taper.length ? taper[i] * gather[trace * taper.length + i] : 0);
        fft.realForward(x);
        return x;
    }

    private Stream<double[]> products(double[] u, double[] d) {
        return Stream.of(
                Vectors.of(frequencies, k -> u[2 * k] * d[2 * k] + u[2 * k + 1] * d[2 * k + 1]),
                Vectors.of(frequencies, k -> u[2 * k] * d[2 * k + 1] - u[2 * k + 1] * d[2 * k]),
                Vectors.of(frequencies, k -> u[2 * k] * u[2 * k] + u[2 * k + 1] * u[2 * k + 1]),
                Vectors.of(frequencies, k -> d[2 * k] * d[2 * k] + d[2 * k + 1] * d[2 * k + 1]));
    }

    /** H at one frequency, as its real and imaginary parts. */
    private static double[] ratio(List<Products> traces, int k, double power) {
        double real = sum(traces, trace -> trace.real()[k]) / power;
        double imaginary = sum(traces, trace -> trace.imaginary()[k]) / power;
        double squared = real * real + imaginary * imaginary;
        // Σ ŪU |D − HU|² / (ΣŪU)², which holds however the noise varies from trace to trace.
        double variance = sum(
                        traces,
                        trace -> trace.modelled()[k]
                                / power
                                * (trace.observed()[k]
                                        - 2 * (real * trace.real()[k] + imaginary * trace.imaginary()[k])
                                        + squared * trace.modelled()[k]))
                / power;
        double doubt = STANDARD_ERRORS * STANDARD_ERRORS * variance / squared;
        return Vectors.scale(squared > 0 ? 1 / (1 + doubt * doubt) : 0, new double[] {real, imaginary});
    }

    private static double sum(List<Products> traces, ToDoubleFunction<Products> term) {
        return traces.stream().mapToDouble(term).sum();
    }

    /** Fades in and out, since a step at either end would reach frequencies that the grid cannot carry. */
    private Wavelet causal(double[] signal, double onset) {
        Gate start = new Gate(1, onset, Double.POSITIVE_INFINITY, onset);
        double[] begun = Vectors.of(time.size(), i -> signal[i] * start.at(i * time.spacing()));
        double quarter = time.last() / 4;
        Gate end = new Gate(1, 0, new Wavelet(begun, time.spacing()).peakTime() + quarter, quarter);
        return new Wavelet(
                Vectors.of(
                        (int) Math.ceil((end.to() + quarter) / time.spacing()),
                        i -> signal[i] * start.at(i * time.spacing()) * end.at(i * time.spacing())),
                time.spacing());
    }
}
