package natgrad.seismic.io.csv;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import natgrad.seismic.io.Location;

/**
 * Where each numbered station of a survey lies, from a table with the columns station and x, and perhaps y and either z or
 * elevation.
 *
 * @param locations in metres, with 0 for a coordinate that the table lacks
 */
public record StationsCsv(Map<Integer, Location> locations, boolean hasY) {
    private static final Column STATION = new Column(List.of("station", "stn", "peg"), Map.of(), true);

    /**
     * A column that names no unit is in units of so many metres.
     *
     * @param datum the elevation of z = 0, in metres
     */
    public static StationsCsv read(Path path, double metres, double datum) {
        Column east = new Column(List.of("x", "easting"), PositionsCsv.LENGTHS, true, metres);
        Column north = new Column(List.of("y", "northing"), PositionsCsv.LENGTHS, false, metres);
        Column depth = new Column(List.of("z", "depth"), PositionsCsv.LENGTHS, false, metres);
        Column height = new Column(List.of("elevation", "elev", "height"), PositionsCsv.LENGTHS, false, metres);
        var table =
                new NumberTable(path, List.of(STATION, east, north, depth, height), List.of(List.of(STATION, east)));
        int[] numbers =
                PositionsCsv.whole(table, "station", table.values(STATION).orElseThrow());
        double[] x = table.values(east).orElseThrow();
        Optional<double[]> y = table.values(north);
        double[] z = table.values(depth).orElseGet(() -> new double[x.length]);
        Optional<double[]> elevation = table.values(height);
        Map<Integer, Location> locations = new HashMap<>();
        for (int row = 0; row < x.length; row++) {
            double ground = elevation.isPresent() ? datum - elevation.get()[row] : 0;
            if (locations.put(numbers[row], new Location(x[row], y.isPresent() ? y.get()[row] : 0, ground + z[row]))
                    != null) {
                throw table.refusal(row, "station " + numbers[row] + " is listed twice.");
            }
        }
        return new StationsCsv(locations, y.isPresent());
    }
}
