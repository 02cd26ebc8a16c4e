package natgrad.bench;

import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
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
import natgrad.seismic.engine.Backends;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.synthetic.FoldedLayers;

/** What is timed. The peers' driver gets these very models and surveys from {@link Export}. */
@SuppressWarnings("ImmutableEnumChecker") // Nothing changes a work.
public enum Work {
    HEADLINE(line(851, 176, 20), file("marmousi2_vp_851x176_20m.f32"), marmousi2(16)),
    SINGLE(line(851, 176, 20), file("marmousi2_vp_851x176_20m.f32"), marmousi2(1)),
    SMALL(
            line(192, 64, 48),
            file("marmousi_48m_truth.npy"),
            marmousi(new Axis(12, 790, 240), new Axis(192, 48), 3, 0.016)),
    FINE(line(1701, 351, 10), file("marmousi2_vp_1701x351_10m.f32"), marmousi2(4)),
    MARMOUSI(
            line(384, 128, 24),
            file("marmousi_24m_truth.npy"),
            marmousi(new Axis(21, 432, 276), new Axis(384, 24), 6, 0.008)),
    /** The record lasts as long as the slowest wave takes to cross the model. */
    VOLUME(cube(200, 160), Work::generated, carpet(200, 2, 2.7));

    private final Domain domain;
    private final Function<Domain, double[]> velocity;
    private final Survey survey;

    Work(Domain domain, Function<Domain, double[]> velocity, Survey survey) {
        this.domain = domain;
        this.velocity = velocity;
        this.survey = survey;
    }

    private static Domain line(int width, int depth, double spacing) {
        return new Domain(new Axis(width, spacing), new Axis(depth, spacing));
    }

    static Domain cube(int width, int depth) {
        return new Domain(new Axis(width, 20), new Axis(width, 20), new Axis(depth, 20));
    }

    private static Function<Domain, double[]> file(String name) {
        return domain -> Floats.widen(
                ModelFile.read(
                                Path.of(Objects.requireNonNull(System.getProperty("natgrad.data")), "models", name),
                                shape(domain))
                        .values(),
                1);
    }

    static double[] generated(Domain domain) {
        return new FoldedLayers(domain, 200, 1).truth();
    }

    static int[] shape(Domain domain) {
        return domain.axes().stream().mapToInt(Axis::size).toArray();
    }

    /** Shots along the middle of a {@link #cube}, and a receiver on every fourth node each way. */
    static Survey carpet(int width, int shots, double duration) {
        int side = width / 4;
        Spread receivers = new Spread(IntStream.range(0, side * side)
                .mapToObj(i -> new double[] {80 * (i / side), 80 * (i % side), 40})
                .toList());
        return new Survey(
                IntStream.range(0, shots)
                        .mapToObj(shot -> new Shot(
                                Spread.point(20 * Math.rint(width * (shot + 0.5) / shots), 20 * (width / 2), 60),
                                receivers))
                        .toList(),
                Wavelet.ricker(8, 0.15),
                new Axis(1 + (int) Math.ceil(duration / 0.008), 0.008));
    }

    /** Shots on nodes, spread evenly along the 17 km. A single one lies at 8.5 km, as the reference's does. */
    static Survey marmousi2(int shots) {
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
        return domain;
    }

    double[] velocity() {
        return velocity.apply(domain);
    }

    WaveSolver solver(String device, Numerics numerics, Problem.Need need) {
        double[] model = velocity();
        return new WaveSolver(new Plan(
                Backends.select(device),
                domain,
                survey,
                VelocityRange.of(model),
                numerics,
                Workload.of(need, survey).near(model)));
    }
}
