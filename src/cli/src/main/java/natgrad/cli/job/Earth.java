package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.field.Line;
import natgrad.seismic.field.Projection;
import natgrad.seismic.field.WaterBottom;
import natgrad.seismic.io.FileKind;
import natgrad.seismic.io.LengthUnit;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.wave.VelocityRange;
import org.jspecify.annotations.Nullable;

/** A job's grid and models. */
record Earth(
        Layout layout,
        Domain domain,
        double[] velocity,
        double @Nullable [] truth,
        MapSection map,
        IntPredicate water) {
    private static final Map<String, Double> SPEEDS =
            Map.of("m/s", 1.0, "km/s", 1000.0, "ft/s", LengthUnit.FEET.metres());

    /** A model whose fastest velocity lies outside this range, in m/s, is in some other unit. */
    private static final double SLOWEST_PLAUSIBLE = 30;

    private static final double FASTEST_PLAUSIBLE = 12_000;
    private static final int MOST_NODES = 1 << 28;

    static Optional<Earth> read(Settings settings, double metres) {
        Optional<Boolean> depthFirst = settings.required("grid.axes", Earth::depthFirst);
        Optional<double[]> spacing =
                settings.required("grid.spacing", setting -> perAxis(setting, Setting::positive, metres));
        double[] origin = settings.optional("grid.origin", setting -> perAxis(setting, Setting::number, metres))
                .orElse(new double[2]);
        boolean freeSurface =
                settings.optional("grid.free_surface", Setting::flag).orElse(false);
        double unit = speedUnit(settings);
        Optional<MapSection> map = MapSection.read(settings, metres);
        Optional<int[]> stated = settings.optional("grid.shape", Earth::shape);
        if (stated.isEmpty() && settings.has("grid.shape")) {
            return Optional.empty();
        }
        Optional<NdArray> velocityFile =
                settings.required("model.velocity", setting -> array(settings, setting, stated));
        Optional<int[]> shape = velocityFile.map(NdArray::shape).or(() -> stated);
        Optional<NdArray> truthFile = settings.optional("model.truth", setting -> array(settings, setting, shape));
        if (depthFirst.isEmpty() || spacing.isEmpty() || velocityFile.isEmpty() || map.isEmpty()) {
            return Optional.empty();
        }
        Path template = settings.find("model.velocity")
                .filter(setting -> setting.value() instanceof String)
                .map(Setting::path)
                .filter(path -> FileKind.of(path).holdsTraces())
                .orElse(null);
        Layout layout = new Layout(
                velocityFile.get().shape(),
                depthFirst.get(),
                unit,
                Objects.requireNonNullElse(map.get().line(), Line.EASTWARD),
                template);
        List<Axis> inFileOrder = IntStream.range(0, 2)
                .mapToObj(a -> new Axis(layout.shape()[a], spacing.get()[a], origin[a]))
                .toList();
        Domain grid =
                new Domain(layout.depthFirst() ? inFileOrder.reversed() : inFileOrder, freeSurface, new double[0]);
        Optional<double[]> truth = truthFile.flatMap(
                file -> settings.required("model.truth", setting -> velocity(setting, file, layout, grid)));
        return settings.required("model.velocity", setting -> velocity(setting, velocityFile.get(), layout, grid))
                .map(velocity -> {
                    Optional<WaterBottom> bottom =
                            DensitySection.waterBottom(settings, metres, map.get(), grid, velocity);
                    Domain domain = DensitySection.withDensity(
                            settings,
                            grid,
                            () -> bottom.orElseGet(() -> WaterBottom.in(grid, velocity))
                                    .gardnerDensity(velocity),
                            setting -> layout.fromFile(array(settings, setting, shape), 1));
                    IntPredicate water =
                            node -> bottom.isPresent() && bottom.get().covers(node);
                    return new Earth(layout, domain, velocity, truth.orElse(null), map.get(), water);
                });
    }

    /** The job's unit of velocity, in m/s. */
    static double speedUnit(Settings settings) {
        return settings.optional("model.unit", setting -> setting.choice(SPEEDS))
                .orElse(1.0);
    }

    Projection projection(Location first) {
        return map.projection(domain, first);
    }

    private static boolean depthFirst(Setting axes) {
        List<String> names = axes.items().stream()
                .map(name -> name.text().toLowerCase(Locale.ROOT))
                .toList();
        if (!names.equals(List.of("x", "z")) && !names.equals(List.of("z", "x"))) {
            throw axes.fault(
                    "expected [\"x\", \"z\"] or [\"z\", \"x\"], as the model files store them, slowest first.");
        }
        return names.getFirst().equals("z");
    }

    private static double[] perAxis(Setting setting, ToDoubleFunction<Setting> reader, double scale) {
        List<Setting> items = setting.items().size() == 1
                ? Collections.nCopies(2, setting.items().getFirst())
                : setting.items(2);
        return Vectors.scale(scale, items.stream().mapToDouble(reader).toArray());
    }

    private static int[] shape(Setting setting) {
        int[] shape = setting.items(2).stream()
                .mapToInt(size -> size.count(MOST_NODES))
                .toArray();
        if ((long) shape[0] * shape[1] > MOST_NODES) {
            throw setting.fault(String.format(Locale.ROOT, "a model may have at most %,d nodes.", MOST_NODES));
        }
        return shape;
    }

    /** A model from a file, or a uniform one from a number. */
    private static NdArray array(Settings settings, Setting setting, Optional<int[]> shape) {
        if (setting.value() instanceof Number) {
            int[] size = shape.orElseThrow(() -> setting.fault("a uniform model needs grid.shape."));
            double value = setting.positive();
            return new NdArray(size, Floats.of(size[0] * size[1], _ -> value));
        }
        Path file = settings.input(setting);
        NdArray array = setting.blame(() -> ModelFile.read(file, shape.orElse(null)));
        if (array.shape().length != 2 || array.values().length == 0) {
            throw setting.fault(
                    file + " has the shape " + Arrays.toString(array.shape()) + ", but a model has two axes.");
        }
        return array;
    }

    private static double[] velocity(Setting setting, NdArray file, Layout layout, Domain grid) {
        double[] velocity = layout.fromFile(file, layout.unit());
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
