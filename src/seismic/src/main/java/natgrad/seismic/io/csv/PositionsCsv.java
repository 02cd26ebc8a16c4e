package natgrad.seismic.io.csv;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.seismic.io.LengthUnit;
import natgrad.seismic.io.Location;
import org.jspecify.annotations.Nullable;

/**
 * Positions from a table with the columns x and z, and perhaps y and shot.
 *
 * @param locations in metres, with y = 0 if the table has none
 * @param shots each row's shot number, if the table has them
 */
public record PositionsCsv(List<Location> locations, boolean hasY, int @Nullable [] shots) {
    private static final double FOOT = LengthUnit.FEET.metres();
    static final Map<String, Double> LENGTHS =
            Map.of("m", 1.0, "metres", 1.0, "meters", 1.0, "km", 1000.0, "ft", FOOT, "feet", FOOT);
    private static final Column SHOT = new Column(List.of("shot", "ffid"), Map.of(), false);

    /** Reads a table. Without a heading it must have two columns, x and z: a third could be y or a row number. */
    public static PositionsCsv read(Path path) {
        return read(path, 1, 2);
    }

    /**
     * The same, where a column that names no unit is in units of so many metres. For a model of three axes y is needed, and a
     * table without a heading is x, y and z.
     */
    public static PositionsCsv read(Path path, double metres, int axes) {
        Column east = new Column(List.of("x", "easting"), LENGTHS, true, metres);
        Column north = new Column(List.of("y", "northing"), LENGTHS, axes == 3, metres);
        Column depth = new Column(List.of("z", "depth"), LENGTHS, true, metres);
        var table = new NumberTable(
                path,
                List.of(east, north, depth, SHOT),
                List.of(axes == 3 ? List.of(east, north, depth) : List.of(east, depth)));
        double[] x = table.values(east).orElseThrow();
        double[] z = table.values(depth).orElseThrow();
        Optional<double[]> given = table.values(north);
        double[] y = given.orElseGet(() -> new double[x.length]);
        List<Location> locations = IntStream.range(0, x.length)
                .mapToObj(row -> new Location(x[row], y[row], z[row]))
                .toList();
        return new PositionsCsv(
                locations,
                given.isPresent(),
                table.values(SHOT).map(shots -> whole(table, "shot", shots)).orElse(null));
    }

    static int[] whole(NumberTable table, String what, double[] shots) {
        int[] numbers = Arrays.stream(shots).mapToInt(shot -> (int) shot).toArray();
        for (int row = 0; row < shots.length; row++) {
            if (numbers[row] != shots[row]) {
                throw table.refusal(
                        row, "the " + what + " number " + shots[row] + " is not a whole number below 2^31.");
            }
        }
        return numbers;
    }
}
