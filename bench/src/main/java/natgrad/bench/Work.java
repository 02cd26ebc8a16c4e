package natgrad.bench;

import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.wave.Backends;
import natgrad.seismic.wave.Numerics;
import natgrad.seismic.wave.Plan;
import natgrad.seismic.wave.VelocityRange;
import natgrad.seismic.wave.WaveSolver;
import natgrad.seismic.wave.Workload;

/** What is timed. The peers' driver gets these very models and surveys from {@link Export}. */
public enum Work {
    HEADLINE("marmousi2_vp_851x176_20m.f32", 851, 176, 20, marmousi2(16)),
    SINGLE("marmousi2_vp_851x176_20m.f32", 851, 176, 20, marmousi2(1)),
    SMALL("marmousi_48m_truth.npy", 192, 64, 48, marmousi(new Axis(12, 790, 240), new Axis(192, 48), 3, 0.016)),
    FINE("marmousi2_vp_1701x351_10m.f32", 1701, 351, 10, marmousi2(4)),
    MARMOUSI("marmousi_24m_truth.npy", 384, 128, 24, marmousi(new Axis(21, 432, 276), new Axis(384, 24), 6, 0.008));

    private final String file;
    private final int width;
    private final int depth;
    private final double spacing;

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a survey.
    private final Survey survey;

    Work(String file, int width, int depth, double spacing, Survey survey) {
        this.file = file;
        this.width = width;
        this.depth = depth;
        this.spacing = spacing;
        this.survey = survey;
    }

    /** Shots on nodes, spread evenly along the 17 km. A single one lies at 8.5 km, as the reference's does. */
    private static Survey marmousi2(int shots) {
        DoubleStream x = IntStream.range(0, shots).mapToDouble(shot -> 20 * Math.rint(850 * (shot + 0.5) / shots));
        return survey(x, 60, Spread.line(new Axis(426, 40), 40), Wavelet.ricker(5, 0.3), new Axis(676, 0.008));
    }

    private static Survey marmousi(Axis sources, Axis receivers, double frequency, double interval) {
        Axis time = new Axis(1 + (int) Math.round(4.48 / interval), interval);
        return survey(
                IntStream.range(0, sources.size()).mapToDouble(sources::position),
                48,
                Spread.line(receivers, 48),
                Wavelet.ricker(frequency, 1.2 / frequency),
                time);
    }

    private static Survey survey(DoubleStream x, double depth, Spread receivers, Wavelet wavelet, Axis time) {
        return new Survey(
                x.mapToObj(at -> new Shot(Spread.point(at, depth), receivers)).toList(), wavelet, time);
    }

    Survey survey() {
        return survey;
    }

    Domain domain() {
        return new Domain(new Axis(width, spacing), new Axis(depth, spacing));
    }

    NdArray model() {
        return ModelFile.read(
                Path.of(Objects.requireNonNull(System.getProperty("natgrad.data")), "models", file),
                new int[] {width, depth});
    }

    double[] velocity() {
        return Floats.widen(model().values(), 1);
    }

    WaveSolver solver(String device, Numerics numerics, Problem.Need need) {
        return new WaveSolver(new Plan(
                Backends.select(device),
                domain(),
                survey,
                VelocityRange.of(velocity()),
                numerics,
                Workload.of(need, survey)));
    }
}
