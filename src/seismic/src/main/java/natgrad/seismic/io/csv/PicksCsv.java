package natgrad.seismic.io.csv;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Picked times, from a table with the columns offset and time, and perhaps shot. */
public final class PicksCsv {
    private static final Column SHOT = new Column(List.of("shot", "ffid", "record"), Map.of(), false);

    private PicksCsv() {}

    /**
     * The times in seconds, by shot and then by offset in metres. Without a column of shots, all are under shot 0.
     *
     * @param metres the unit of offsets whose heading gives none
     */
    public static NavigableMap<Double, NavigableMap<Double, Double>> read(Path path, double metres) {
        Column offset = new Column(List.of("offset"), PositionsCsv.LENGTHS, true, metres);
        Column time = new Column(WaveletCsv.TIME.names(), WaveletCsv.TIME.units(), true);
        var table = new NumberTable(
                path, List.of(SHOT, offset, time), List.of(List.of(offset, time), List.of(SHOT, offset, time)));
        double[] offsets = table.values(offset).orElseThrow();
        double[] times = table.values(time).orElseThrow();
        double[] shots = table.values(SHOT).orElseGet(() -> new double[times.length]);
        NavigableMap<Double, NavigableMap<Double, Double>> picks = new TreeMap<>();
        for (int row = 0; row < times.length; row++) {
            Double earlier =
                    picks.computeIfAbsent(shots[row], _ -> new TreeMap<>()).put(Math.abs(offsets[row]), times[row]);
            if (earlier != null && earlier != times[row]) {
                throw table.refusal(
                        row,
                        "this offset already has another time. Offsets are distances, so their signs are ignored.");
            }
        }
        return picks;
    }
}
