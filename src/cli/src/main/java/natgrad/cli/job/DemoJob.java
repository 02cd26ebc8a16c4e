package natgrad.cli.job;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.problem.Bounds;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.Line;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.io.Overrides;
import natgrad.seismic.synthetic.FoldedLayers;

/** The built-in job: 24 shots over 6 km of generated sediments, from a start that varies with depth alone. */
public final class DemoJob {
    private static final double WATER_DEPTH = 200;
    private static final long MODEL_SEED = 7;

    private DemoJob() {}

    public static Job of(InversionOptions options) {
        Axis x = new Axis(301, 20);
        Axis z = new Axis(96, 20);
        Domain domain = new Domain(x, z);
        FoldedLayers earth = new FoldedLayers(domain, WATER_DEPTH, MODEL_SEED);
        Spread receivers = Spread.line(new Axis(151, 40), 40);
        List<Shot> shots = IntStream.range(0, 24)
                .mapToObj(i -> new Shot(Spread.point(120 + 250 * i, 40), receivers))
                .toList();
        Survey survey = new Survey(shots, Wavelet.ricker(7, 0.2), new Axis(401, 0.008));
        double[] start = earth.start();
        Bounds bounds = Bounds.between(start.length, FoldedLayers.WATER, FoldedLayers.FASTEST)
                .fixing(node -> domain.depthOf(node) < WATER_DEPTH, start);
        return new Job(
                "demo",
                new Layout("xz", 1, Line.EASTWARD, null, Overrides.NONE),
                domain,
                survey,
                start,
                earth.truth(),
                Data.SIMULATED,
                Numerics.AUTOMATIC,
                bounds,
                options,
                null,
                new Provenance(Map.of(), Map.of()));
    }
}
