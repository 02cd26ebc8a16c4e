package natgrad.cli.job;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Bounds;
import natgrad.seismic.Domain;
import natgrad.seismic.Wavelet;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.invert.Method;
import natgrad.seismic.misfit.MisfitKind;
import natgrad.seismic.misfit.TraceMetrics;

/** Reads a job's {@code [inversion]}. */
final class InversionSection {
    private static final double DEFAULT_SOLVES = 100;

    /** Without bounds, the model may go this factor beyond the start's range. */
    private static final double DEFAULT_ROOM = 1.4;

    /** A start this close to a bound is on it, since model files round to float32. */
    private static final double ROUNDING = 1e-6;

    private InversionSection() {}

    static InversionOptions options(Settings settings, Optional<Wavelet> wavelet) {
        DoubleFunction<InversionOptions> preset = settings.optional(
                        "inversion.preset",
                        name -> name.choice(Map.<String, DoubleFunction<InversionOptions>>of(
                                "default", InversionOptions::new, "published", InversionOptions::published)))
                .orElse(InversionOptions::new);
        InversionOptions options =
                read(settings, "solves", Setting::number, preset::apply).orElseGet(() -> preset.apply(DEFAULT_SOLVES));
        options.estimatesWavelet(WaveletSection.isEstimated(settings));
        read(settings, "method", method -> method.choice(Method.values()), options::method);
        wavelet.ifPresent(source ->
                read(settings, "metric", Setting::text, name -> options.metric(TraceMetrics.named(name, source))));
        read(settings, "misfit", misfit -> misfit.choice(MisfitKind.values()), options::misfit);
        read(settings, "seed", Setting::whole, options::seed);
        read(settings, "whitening", Setting::flag, options::whitening);
        read(settings, "illumination", Setting::flag, options::illumination);
        read(settings, "bands", Setting::numbers, options::bands);
        read(
                settings,
                "shots",
                shots -> shots.is("all") ? Integer.MAX_VALUE : shots.count(Integer.MAX_VALUE),
                options::shots);
        read(settings, "cg_iterations", iterations -> iterations.count(Integer.MAX_VALUE), options::cgIterations);
        read(settings, "damping", Setting::number, options::damping);
        read(settings, "momentum", Setting::number, options::momentum);
        read(settings, "total_variation", Setting::number, options::totalVariation);
        read(settings, "smoothness", Setting::number, options::smoothness);
        read(settings, "prior", Setting::number, options::prior);
        read(settings, "held_out", shots -> shots.number() == 0 ? 0 : shots.count(Integer.MAX_VALUE), options::heldOut);
        read(settings, "calibration", Setting::flag, options::calibrating);
        read(settings, "learning_rate", Setting::number, options::learningRate);
        return options;
    }

    private static <T> Optional<InversionOptions> read(
            Settings settings, String key, Function<Setting, T> reader, Function<T, InversionOptions> setter) {
        return settings.optional("inversion." + key, setting -> {
            T value = reader.apply(setting);
            return setting.blame(() -> setter.apply(value));
        });
    }

    static Optional<Bounds> bounds(Settings settings, double metres, Optional<Earth> earth) {
        Optional<double[]> stated = settings.optional("inversion.bounds", InversionSection::range);
        double fixedAbove = metres
                * settings.optional("inversion.fixed_above", Setting::number).orElse(Double.NEGATIVE_INFINITY);
        return earth.flatMap(model -> settings.attempt(() -> {
            double[] start = model.velocity();
            Domain domain = model.domain();
            VelocityRange own = VelocityRange.of(start);
            double[] range = stated.map(pair -> Vectors.scale(model.layout().unit(), pair))
                    .orElse(new double[] {own.slowest() / DEFAULT_ROOM, own.fastest() * DEFAULT_ROOM});
            if (stated.isPresent()) {
                Earth.requirePlausible(settings.get("inversion.bounds"), range[0], range[1]);
            }
            double shallowestFree = fixedAbove - ROUNDING * domain.depth().spacing();
            if (domain.depth().last() < shallowestFree) {
                throw settings.get("inversion.fixed_above")
                        .fault("this fixes the whole model, which ends at a depth of "
                                + domain.depth().last() + " m.");
            }
            IntPredicate fixed = node ->
                    domain.depthOf(node) < shallowestFree || model.water().test(node);
            Bounds bounds = new Bounds(
                    Vectors.of(start.length, node -> fixed.test(node) ? start[node] : range[0]),
                    Vectors.of(start.length, node -> fixed.test(node) ? start[node] : range[1]));
            for (int node = 0; node < start.length; node++) {
                if (Math.max(range[0] - start[node], start[node] - range[1]) > ROUNDING * start[node]
                        && !bounds.isFixed(node)) {
                    throw settings.get("inversion.bounds")
                            .fault(String.format(
                                    Locale.ROOT,
                                    "the starting model lies outside them, with %.1f m/s at %s. Widen the bounds.",
                                    start[node],
                                    domain.place(node)));
                }
            }
            return bounds;
        }));
    }

    private static double[] range(Setting setting) {
        double[] range =
                setting.items(2).stream().mapToDouble(Setting::positive).toArray();
        if (range[0] >= range[1]) {
            throw setting.fault("expected the lower bound, then a higher one.");
        }
        return range;
    }
}
