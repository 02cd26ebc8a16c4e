package natgrad.cli.job;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.field.Line;
import natgrad.seismic.field.Projection;
import natgrad.seismic.io.Location;
import org.jspecify.annotations.Nullable;

/** Reads a job's {@code grid.line}, which places the model on the map. */
record MapSection(@Nullable Line line, OptionalDouble width) {
    static final MapSection NONE = new MapSection(null, OptionalDouble.empty());

    /** By default, points may lie this share of the model's length off its line. */
    private static final double WIDTH = 0.05;

    static Optional<MapSection> read(Settings settings, double metres) {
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

    /** With no line, the model runs east through this point. */
    Line through(Location first) {
        return line == null ? new Line(0, first.y(), 90) : line;
    }

    Projection projection(Domain domain, Location first) {
        Axis x = domain.axes().getFirst();
        return new Projection(through(first), width.orElse(WIDTH * (x.last() - x.origin())), domain);
    }
}
