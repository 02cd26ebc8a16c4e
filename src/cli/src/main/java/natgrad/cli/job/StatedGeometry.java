package natgrad.cli.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.data.Line;
import natgrad.seismic.data.Projection;
import natgrad.seismic.io.Location;

/** Makes shots of the sources and receivers that a job states. */
final class StatedGeometry {

    private static final long MOST_MOVING_RECEIVERS = 50_000_000;

    private StatedGeometry() {}

    static boolean isIn(Settings settings) {
        return Stream.of("x", "y", "offset", "offset_y", "file")
                .anyMatch(key -> settings.has("survey.sources." + key) || settings.has("survey.receivers." + key));
    }

    /** The shots. Points on the map are placed only if there is a model to place them in. */
    static Optional<List<Shot>> read(Settings settings, double metres, Optional<Earth> earth) {
        Optional<StatedPoints> sources = settings.attempt(() -> StatedPoints.read(settings, "survey.sources", metres));
        Optional<StatedPoints> receivers =
                settings.attempt(() -> StatedPoints.read(settings, "survey.receivers", metres));
        if (sources.isEmpty()
                || receivers.isEmpty()
                || (earth.isEmpty() && (sources.get().onMap() || receivers.get().onMap()))) {
            return Optional.empty();
        }
        return settings.attempt(() -> shots(settings, sources.get(), receivers.get(), earth));
    }

    private static List<Shot> shots(
            Settings settings, StatedPoints sources, StatedPoints receivers, Optional<Earth> earth) {
        int axes = GridSection.axes(settings);
        List<Location> fired = sources.locations();
        List<List<Location>> spreads = spreads(settings, sources, receivers);
        if (axes == 2 && sources.onMap() != receivers.onMap()) {
            throw settings.fault("survey.sources and survey.receivers must both have a y, or neither.");
        }
        boolean projected = axes == 2 && sources.onMap();
        if ((receivers.moves() || projected)
                && spreads.stream().mapToLong(List::size).sum() > MOST_MOVING_RECEIVERS) {
            throw settings.fault(
                    String.format(Locale.ROOT, "a moving spread may have at most %,d traces.", MOST_MOVING_RECEIVERS));
        }
        if (projected) {
            Projection projection = earth.orElseThrow().projection(fired.getFirst());
            IntStream.range(0, fired.size()).forEach(shot -> projection.add(fired.get(shot), spreads.get(shot)));
            return settings.table("survey.sources").blame(projection::shots);
        }
        Function<Location, double[]> placeSource = placer(sources, axes, earth);
        Function<Location, double[]> placeReceiver = placer(receivers, axes, earth);
        var fixed = new IdentityHashMap<List<Location>, Spread>();
        return IntStream.range(0, fired.size())
                .mapToObj(shot -> {
                    double[] source = placeSource.apply(fired.get(shot));
                    Function<List<Location>, Spread> spread = points -> new Spread(points.stream()
                            .map(point -> receivers.moved(placeReceiver.apply(point), source))
                            .toList());
                    return new Shot(
                            Spread.point(source),
                            receivers.moves()
                                    ? spread.apply(spreads.get(shot))
                                    : fixed.computeIfAbsent(spreads.get(shot), spread));
                })
                .toList();
    }

    private static Function<Location, double[]> placer(StatedPoints points, int axes, Optional<Earth> earth) {
        return points.onMap()
                ? earth.orElseThrow().projection(points.locations().getFirst())::position
                : point -> Line.EASTWARD.position(point, axes);
    }

    /** Each source's receivers: all of them, or those of its shot number. */
    private static List<List<Location>> spreads(Settings settings, StatedPoints sources, StatedPoints receivers) {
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
}
