package natgrad.cli.job;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;

/**
 * A job's {@code [grid]}, but for its shape, which a model file may give.
 *
 * @param order the axes' letters, as the model files store them. The arrays are in this order too.
 */
record GridSection(String order, double[] spacing, double[] origin, boolean freeSurface) {
    private static final int MOST_NODES = 1 << 30;

    /** Whether the job means to have two axes or three, even if it names them wrongly. */
    static int axes(Settings settings) {
        return settings.find("grid.axes")
                        .filter(axes -> axes.items().size() >= 3)
                        .isPresent()
                ? 3
                : 2;
    }

    static Optional<GridSection> read(Settings settings, double metres) {
        int axes = axes(settings);
        Optional<String> order = settings.required("grid.axes", setting -> order(setting, axes));
        Optional<double[]> spacing =
                settings.required("grid.spacing", setting -> perAxis(setting, axes, Setting::positive, metres));
        double[] origin = settings.optional("grid.origin", setting -> perAxis(setting, axes, Setting::number, metres))
                .orElse(new double[axes]);
        boolean freeSurface =
                settings.optional("grid.free_surface", Setting::flag).orElse(false);
        return order.flatMap(letters -> spacing.map(steps -> new GridSection(letters, steps, origin, freeSurface)));
    }

    private static String order(Setting setting, int axes) {
        List<String> names = setting.items().stream()
                .map(name -> name.text().toLowerCase(Locale.ROOT))
                .toList();
        if (!names.stream()
                .sorted()
                .toList()
                .equals(List.of(Domain.axisNames(axes).split("", axes)))) {
            throw setting.fault(
                    "expected \"x\" and \"z\", or \"x\", \"y\" and \"z\", in the order that the model files store them, slowest first.");
        }
        return String.join("", names);
    }

    private static double[] perAxis(Setting setting, int axes, ToDoubleFunction<Setting> reader, double scale) {
        List<Setting> items = setting.items().size() == 1
                ? Collections.nCopies(axes, setting.items().getFirst())
                : setting.items(axes);
        return Vectors.scale(scale, items.stream().mapToDouble(reader).toArray());
    }

    static Optional<int[]> shape(Settings settings) {
        return settings.optional(
                "grid.shape",
                setting -> withinLimit(
                        setting,
                        setting.items(axes(settings)).stream()
                                .mapToInt(size -> size.count(MOST_NODES))
                                .toArray()));
    }

    static int[] withinLimit(Setting setting, int[] shape) {
        if (Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) > MOST_NODES) {
            throw setting.fault(String.format(Locale.ROOT, "a model may have at most %,d nodes.", MOST_NODES));
        }
        return shape;
    }

    /** The grid of model files of this shape, with constant density. */
    Domain domain(int[] shape) {
        List<Axis> axes = Domain.axisNames(order.length())
                .chars()
                .map(order::indexOf)
                .mapToObj(stored -> new Axis(shape[stored], spacing[stored], origin[stored]))
                .toList();
        return new Domain(axes, freeSurface, new double[0]);
    }
}
