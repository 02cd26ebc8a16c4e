package natgrad.cli.job;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.field.Projection;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.csv.PositionsCsv;

/** Reads the sources and receivers that a job lists, or takes from CSV. */
final class StatedGeometry {
    private static final int MOST_POINTS = 1_000_000;
    private static final long MOST_MOVING_RECEIVERS = 50_000_000;

    private StatedGeometry() {}

    static boolean isIn(Settings settings) {
        return Stream.of("sources.x", "sources.file", "receivers.x", "receivers.offset", "receivers.file")
                .anyMatch(key -> settings.has("survey." + key));
    }

    /** The shots. Points on the map are placed only if there is a model to place them in. */
    static Optional<List<Shot>> read(Settings settings, double metres, Optional<Earth> earth) {
        boolean moving = settings.has("survey.receivers.offset");
        Optional<PositionsCsv> sources = settings.attempt(() -> points(settings, "survey.sources", "x", metres));
        Optional<PositionsCsv> receivers = settings.attempt(() -> {
            if (moving && settings.has("survey.receivers.x")) {
                throw settings.fault("survey.receivers takes either x or offset, not both.");
            }
            return points(settings, "survey.receivers", moving ? "offset" : "x", metres);
        });
        if (sources.isEmpty() || receivers.isEmpty()) {
            return Optional.empty();
        }
        boolean onMap = sources.get().hasY();
        if (onMap && earth.isEmpty()) {
            return Optional.empty();
        }
        return settings.attempt(() -> {
            List<Location> fired = sources.get().locations();
            List<List<Location>> spreads = spreads(settings, sources.get(), receivers.get());
            if (onMap != receivers.get().hasY()) {
                throw settings.fault("survey.sources and survey.receivers must both have a y, or neither.");
            }
            if ((moving || onMap) && spreads.stream().mapToLong(List::size).sum() > MOST_MOVING_RECEIVERS) {
                throw settings.fault(String.format(
                        Locale.ROOT, "a moving spread may have at most %,d traces.", MOST_MOVING_RECEIVERS));
            }
            if (!onMap) {
                return inPlane(fired, spreads, moving);
            }
            Projection projection = earth.orElseThrow().projection(fired.getFirst());
            IntStream.range(0, fired.size()).forEach(shot -> projection.add(fired.get(shot), spreads.get(shot)));
            return settings.table("survey.sources").blame(projection::shots);
        });
    }

    private static List<Shot> inPlane(List<Location> sources, List<List<Location>> spreads, boolean moving) {
        var fixed = new IdentityHashMap<List<Location>, Spread>();
        return IntStream.range(0, sources.size())
                .mapToObj(shot -> new Shot(
                        spread(List.of(sources.get(shot)), 0),
                        moving
                                ? spread(spreads.get(shot), sources.get(shot).x())
                                : fixed.computeIfAbsent(spreads.get(shot), points -> spread(points, 0))))
                .toList();
    }

    private static Spread spread(List<Location> points, double shift) {
        return new Spread(points.stream()
                .map(point -> new double[] {shift + point.x(), point.z()})
                .toList());
    }

    /** Each source's receivers: all of them, or those of its shot number. */
    private static List<List<Location>> spreads(Settings settings, PositionsCsv sources, PositionsCsv receivers) {
        int count = sources.locations().size();
        int[] numbers = Objects.requireNonNullElseGet(
                sources.shots(), () -> IntStream.rangeClosed(1, count).toArray());
        Map<Integer, List<Location>> byShot = new LinkedHashMap<>();
        for (int number : numbers) {
            if (byShot.put(number, new ArrayList<>()) != null) {
                throw settings.table("survey.sources").fault("shot " + number + " is listed twice.");
            }
        }
        int[] owners = receivers.shots();
        if (owners == null) {
            return Collections.nCopies(count, receivers.locations());
        }
        Setting table = settings.table("survey.receivers");
        for (int row = 0; row < owners.length; row++) {
            List<Location> spread = byShot.get(owners[row]);
            if (spread == null) {
                throw table.fault(
                        "shot " + owners[row] + " has no source. Sources without a shot column are numbered from 1.");
            }
            spread.add(receivers.locations().get(row));
        }
        byShot.forEach((number, spread) -> {
            if (spread.isEmpty()) {
                throw table.fault("shot " + number + " has no receiver.");
            }
        });
        return List.copyOf(byShot.values());
    }

    private static PositionsCsv points(Settings settings, String table, String across, double metres) {
        Optional<Setting> csv = settings.find(table + ".file");
        if (csv.isPresent()) {
            if (settings.has(table + "." + across) || settings.has(table + ".z")) {
                throw csv.get().fault("give either a file, or " + across + " and z.");
            }
            Path file = settings.input(csv.get());
            return csv.get().blame(() -> PositionsCsv.read(file, metres));
        }
        double[] x = coordinates(settings, table + "." + across);
        double[] z = coordinates(settings, table + ".z");
        if (x.length != z.length && x.length != 1 && z.length != 1) {
            throw settings.fault(table + " has " + x.length + " values of " + across + " and " + z.length + " of z.");
        }
        List<Location> points = IntStream.range(0, Math.max(x.length, z.length))
                .mapToObj(i -> new Location(metres * x[i % x.length], 0, metres * z[i % z.length]))
                .toList();
        return new PositionsCsv(points, false, null);
    }

    /** A number, a list, or a table of first, step and count. */
    private static double[] coordinates(Settings settings, String key) {
        if (settings.find(key).isPresent() || !settings.has(key)) {
            double[] listed = settings.get(key).numbers();
            if (listed.length == 0) {
                throw settings.get(key).fault("the list is empty.");
            }
            return listed;
        }
        double first = settings.get(key + ".first").number();
        double step = settings.get(key + ".step").number();
        return Vectors.of(settings.get(key + ".count").count(MOST_POINTS), i -> first + i * step);
    }
}
