package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.Domain;
import natgrad.seismic.data.Line;
import natgrad.seismic.data.WaterBottom;
import natgrad.seismic.io.csv.PositionsCsv;

/** Reads a job's water bottom. */
final class WaterSection {
    private WaterSection() {}

    static Optional<WaterBottom> read(
            Settings settings, double metres, MapSection map, Domain grid, double[] velocity) {
        return settings.optional("model.water_bottom", setting -> {
            if (setting.is("auto")) {
                WaterBottom found = WaterBottom.in(grid, velocity);
                if (IntStream.range(0, velocity.length).noneMatch(found::covers)) {
                    throw setting.fault("the top of model.velocity is nowhere as fast as water, 1400 to 1560 m/s.");
                }
                return found;
            }
            if (setting.value() instanceof Number) {
                return WaterBottom.flat(grid, metres * setting.positive());
            }
            Path file = settings.input(setting);
            return setting.blame(
                    () -> soundings(PositionsCsv.read(file, metres, grid.axes().size()), map, grid));
        });
    }

    private static WaterBottom soundings(PositionsCsv table, MapSection map, Domain grid) {
        if (table.locations().stream()
                .allMatch(point -> point.z() <= grid.depth().origin())) {
            throw new InputException("No sounding lies below the model's top. Depths count downwards.");
        }
        Line line = table.hasY() ? map.orEastward() : Line.EASTWARD;
        return WaterBottom.through(
                grid,
                table.locations().stream()
                        .map(point -> line.position(point, grid.axes().size()))
                        .toList());
    }
}
