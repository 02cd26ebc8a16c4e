package natgrad.cli.job;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.linear.Vectors;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.csv.PositionsCsv;
import org.jspecify.annotations.Nullable;

/**
 * The sources or the receivers that a job lists, or takes from CSV.
 *
 * @param onMap whether they are in the map's coordinates, and not the model's
 * @param shots each point's shot number, if they have them
 * @param relative for x and any y, whether it counts from the source
 */
record StatedPoints(List<Location> locations, boolean onMap, int @Nullable [] shots, List<Boolean> relative) {
    private static final int MOST_POINTS = 1_000_000;

    /** A key's values: a number, a list, or a range of first, step and count. */
    private record Values(String name, double[] numbers, boolean isRange) {
        static Values read(Settings settings, String table, String name, double metres) {
            String key = table + "." + name;
            if (settings.find(key).isPresent() || !settings.has(key)) {
                double[] listed = settings.get(key).numbers();
                if (listed.length == 0) {
                    throw settings.get(key).fault("the list is empty.");
                }
                return new Values(name, Vectors.scale(metres, listed), false);
            }
            double first = settings.get(key + ".first").number();
            double step = settings.get(key + ".step").number();
            return new Values(
                    name,
                    Vectors.of(settings.get(key + ".count").count(MOST_POINTS), i -> metres * (first + i * step)),
                    true);
        }

        double at(int point) {
            return numbers[point % numbers.length];
        }
    }

    static StatedPoints read(Settings settings, String table, double metres) {
        int axes = GridSection.axes(settings);
        Predicate<String> given = name -> settings.has(table + "." + name);
        Optional<String> across = Stream.of("y", "offset_y").filter(given).findFirst();
        if (axes == 2 && across.isPresent()) {
            throw settings.table(table)
                    .fault("it has " + across.get()
                            + ", but grid.axes has no y. A 2-D job takes points on the map only from a file.");
        }
        Optional<Setting> csv = settings.find(table + ".file");
        if (csv.isPresent()) {
            if (Stream.of("x", "y", "z", "offset", "offset_y").anyMatch(given)) {
                throw csv.get().fault("give either a file, or the coordinates.");
            }
            Path file = settings.input(csv.get());
            PositionsCsv rows = csv.get().blame(() -> PositionsCsv.read(file, metres, axes));
            return new StatedPoints(rows.locations(), rows.hasY(), rows.shots(), List.of());
        }
        Values x = either(settings, table, "x", "offset", metres);
        Values y = axes == 3 ? either(settings, table, "y", "offset_y", metres) : new Values("y", new double[1], false);
        Values z = Values.read(settings, table, "z", metres);
        return new StatedPoints(
                points(settings, table, x, y, z), false, null, List.of(given.test("offset"), given.test("offset_y")));
    }

    private static Values either(Settings settings, String table, String fixed, String moving, double metres) {
        boolean moves = settings.has(table + "." + moving);
        if (moves && settings.has(table + "." + fixed)) {
            throw settings.fault(table + " takes either " + fixed + " or " + moving + ", not both.");
        }
        return Values.read(settings, table, moves ? moving : fixed, metres);
    }

    /** Where x or y is a range, every x goes with every y, in lines along x. Lists go together item by item. */
    private static List<Location> points(Settings settings, String table, Values x, Values y, Values z) {
        boolean grid = x.isRange || y.isRange;
        long places = grid
                ? (long) x.numbers.length * y.numbers.length
                : paired(settings, table, x.numbers.length, "values of " + x.name, y);
        if (places > MOST_POINTS) {
            throw settings.table(table)
                    .fault(String.format(Locale.ROOT, "it has %,d points, and the limit is %,d.", places, MOST_POINTS));
        }
        return IntStream.range(
                        0,
                        paired(
                                settings,
                                table,
                                (int) places,
                                y.numbers.length == 1 ? "values of " + x.name : "places",
                                z))
                .mapToObj(i -> new Location(x.at(i), y.at(grid ? i / x.numbers.length : i), z.at(i)))
                .toList();
    }

    private static int paired(Settings settings, String table, int count, String what, Values other) {
        int others = other.numbers.length;
        if (count != others && count != 1 && others != 1) {
            throw settings.fault(table + " has " + count + " " + what + " and " + others + " values of " + other.name
                    + "." + (other.name.equals("z") ? "" : " For a grid, give one of them as { first, step, count }."));
        }
        return Math.max(count, others);
    }

    boolean moves() {
        return relative.contains(true);
    }

    /** The position of one of these points when a source fires. */
    double[] moved(double[] position, double[] source) {
        return Vectors.of(
                position.length,
                axis -> axis < relative.size() && relative.get(axis) ? source[axis] + position[axis] : position[axis]);
    }
}
