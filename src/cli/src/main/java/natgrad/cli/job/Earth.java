package natgrad.cli.job;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import natgrad.seismic.Domain;
import natgrad.seismic.data.Projection;
import natgrad.seismic.data.WaterBottom;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.io.LengthUnit;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.Overrides;
import natgrad.seismic.synthetic.Smoothing;
import org.jspecify.annotations.Nullable;

/** A job's grid and models. */
record Earth(
        Layout layout,
        Domain domain,
        double[] velocity,
        double @Nullable [] truth,
        MapSection map,
        IntPredicate water,
        UnaryOperator<double[]> gardner) {
    private static final Map<String, Double> SPEEDS =
            Map.of("m/s", 1.0, "km/s", 1000.0, "ft/s", LengthUnit.FEET.metres());

    /** A model whose fastest velocity lies outside this range, in m/s, is in some other unit. */
    private static final double SLOWEST_PLAUSIBLE = 30;

    private static final double FASTEST_PLAUSIBLE = 12_000;

    /** Models that would not fit in so much memory are refused before they are made. */
    static Optional<Earth> read(Settings settings, double metres, long memory) {
        Optional<GridSection> section = GridSection.read(settings, metres);
        double unit = speedUnit(settings);
        Optional<MapSection> map = MapSection.read(settings, metres);
        Optional<int[]> stated = GridSection.shape(settings);
        Optional<Overrides> headers = ModelSource.headers(settings);
        if ((stated.isEmpty() && settings.has("grid.shape")) || headers.isEmpty()) {
            return Optional.empty();
        }
        Optional<ModelSource> start = settings.required(
                "model.velocity", setting -> ModelSource.of(settings, setting, stated, headers.get(), metres));
        Optional<int[]> shape = start.map(ModelSource::shape).or(() -> stated);
        Function<Setting, ModelSource> source =
                setting -> ModelSource.of(settings, setting, shape, headers.get(), metres);
        Optional<ModelSource> truthSource = settings.optional("model.truth", source);
        if (section.isEmpty() || start.isEmpty() || map.isEmpty()) {
            return Optional.empty();
        }
        Layout layout = new Layout(
                section.get().order(), unit, map.get().orEastward(), start.get().traceFile(), headers.get());
        Domain grid = section.get().domain(start.get().shape());
        if (settings.attempt(() -> requireRoom(settings, grid, memory)).isEmpty()) {
            return Optional.empty();
        }
        Optional<double[]> truth = truthSource.flatMap(
                model -> settings.required("model.truth", setting -> velocity(setting, model, layout, grid)));
        return settings.required("model.velocity", setting -> velocity(setting, start.get(), layout, grid))
                .map(given -> {
                    Optional<WaterBottom> bottom = WaterSection.read(settings, metres, map.get(), grid, given);
                    IntPredicate water =
                            node -> bottom.isPresent() && bottom.get().covers(node);
                    double[] velocity = settings.optional("model.smoothing", setting -> {
                                double length = metres * setting.positive();
                                return setting.blame(() -> Smoothing.of(grid, given, length, water));
                            })
                            .orElse(given);
                    UnaryOperator<double[]> gardner =
                            bottom.orElseGet(() -> WaterBottom.in(grid, given))::gardnerDensity;
                    // Only ratios of density matter, so it has no unit.
                    Domain domain = settings.optional("model.density", setting -> {
                                if (setting.is("constant")) {
                                    return grid;
                                }
                                double[] density = setting.is("gardner")
                                        ? gardner.apply(velocity)
                                        : values(setting, source.apply(setting), layout, grid, 1);
                                return setting.blame(() -> new Domain(grid.axes(), grid.freeSurface(), density));
                            })
                            .orElse(grid);
                    return new Earth(layout, domain, velocity, truth.orElse(null), map.get(), water, gardner);
                });
    }

    /** What a job keeps in memory: the velocity, any truth and the two bounds. */
    static long bytes(Settings settings, Domain grid) {
        return (long) Double.BYTES * grid.nodes() * (settings.has("model.truth") ? 4 : 3);
    }

    /** Reading takes one model more than is kept. */
    private static long requireRoom(Settings settings, Domain grid, long memory) {
        long bytes = bytes(settings, grid) + (long) Double.BYTES * grid.nodes();
        long limit = Math.min(memory, Runtime.getRuntime().maxMemory());
        if (bytes > limit) {
            throw settings.get("model.velocity")
                    .fault(String.format(
                            Locale.ROOT,
                            "models of %,d nodes alone need %.3g GB of memory, and the limit is %.3g GB. Crop or coarsen the model.",
                            grid.nodes(),
                            bytes / 1e9,
                            limit / 1e9));
        }
        return bytes;
    }

    /** The job's unit of velocity, in m/s. */
    static double speedUnit(Settings settings) {
        return settings.optional("model.unit", setting -> setting.choice(SPEEDS))
                .orElse(1.0);
    }

    Projection projection(Location first) {
        return map.projection(domain, first);
    }

    private static double[] values(Setting setting, ModelSource source, Layout layout, Domain grid, double scale) {
        return setting.blame(() -> source.values(layout, grid, scale));
    }

    private static double[] velocity(Setting setting, ModelSource source, Layout layout, Domain grid) {
        double[] velocity = values(setting, source, layout, grid, layout.unit());
        VelocityRange range = setting.blame(() -> {
            grid.requirePositive("velocity", velocity);
            return VelocityRange.of(velocity);
        });
        requirePlausible(setting, range.slowest(), range.fastest());
        return velocity;
    }

    static void requirePlausible(Setting setting, double slowest, double fastest) {
        if (fastest < SLOWEST_PLAUSIBLE || fastest > FASTEST_PLAUSIBLE) {
            throw setting.fault(String.format(
                    Locale.ROOT,
                    "velocities of %.5g to %.5g m/s are not plausible. If they are in %s, say so with model.unit.",
                    slowest,
                    fastest,
                    fastest < SLOWEST_PLAUSIBLE ? "\"km/s\"" : "\"ft/s\" or \"m/s\""));
        }
    }
}
