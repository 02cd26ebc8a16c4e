package natgrad.cli.job;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.data.Line;
import natgrad.seismic.data.Projection;
import natgrad.seismic.io.Location;
import org.jspecify.annotations.Nullable;

/** Reads a job's {@code grid.line}, which places the model on the map. */
record MapSection(@Nullable Line line, OptionalDouble width) {
    static final MapSection NONE = new MapSection(null, OptionalDouble.empty());

    /** By default, points may lie this share of the model's length off its line. */
    private static final double WIDTH = 0.05;

    static Optional<MapSection> read(Settings settings, double metres) {
        if (GridSection.axes(settings) == 3) {
            settings.forbid("grid.line.width", "a 3-D model keeps each point where it is. Leave this out.");
        }
        OptionalDouble width = settings.optional("grid.line.width", Setting::positive).stream()
                .mapToDouble(length -> metres * length)
                .findFirst();
        List<String> keys = List.of("grid.line.easting", "grid.line.northing", "grid.line.azimuth");
        if (keys.stream().noneMatch(settings::has)) {
            return Optional.of(new MapSection(null, width));
        }
        List<Double> values = keys.stream()
                .flatMap(key -> settings.required(key, Setting::number).stream())
                .toList();
        return values.size() < keys.size()
                ? Optional.empty()
                : Optional.of(
                        new MapSection(new Line(metres * values.get(0), metres * values.get(1), values.get(2)), width));
    }

    Line orEastward() {
        return line == null ? Line.EASTWARD : line;
    }

    /** With no line, x is the easting, and a 2-D model runs through this point. */
    private Line through(Domain domain, Location first) {
        return line == null && domain.axes().size() == 2 ? new Line(0, first.y(), 90) : orEastward();
    }

    Projection projection(Domain domain, Location first) {
        Axis x = domain.axes().getFirst();
        return new Projection(through(domain, first), width.orElse(WIDTH * (x.last() - x.origin())), domain);
    }
}
