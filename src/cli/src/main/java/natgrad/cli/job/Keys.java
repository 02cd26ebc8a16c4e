package natgrad.cli.job;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The keys that a job may have. */
final class Keys {
    private static final List<String> COORDINATES = List.of(
            "sources.x",
            "sources.y",
            "sources.z",
            "receivers.x",
            "receivers.y",
            "receivers.z",
            "receivers.offset",
            "receivers.offset_y");

    static final List<String> ALL = Stream.of(
                    section("grid", "axes shape spacing origin unit free_surface"),
                    section("grid.line", "easting northing azimuth width"),
                    section(
                            "model",
                            "velocity truth unit density water_bottom smoothing header.inline header.crossline header.cdp_x header.cdp_y"),
                    section("survey", "data stations duration interval sources.file receivers.file"),
                    section("survey.wavelet", "ricker delay file interval estimate"),
                    section("survey.noise", "level beyond_offset seed"),
                    COORDINATES.stream()
                            .flatMap(key ->
                                    Stream.of("", ".first", ".step", ".count").map(part -> "survey." + key + part)),
                    RecordedAcquisition.KEYS.stream(),
                    section("data", "low_cut high_cut min_offset max_offset offset_power weights to_2d.velocity"),
                    section(
                            "data.mute",
                            "before.time before.velocity before.file after.time after.velocity after.file taper"),
                    section("solver", "order time_step stride batch memory compression"),
                    section(
                            "inversion",
                            "solves bounds fixed_above method metric misfit preset seed whitening illumination bands shots cg_iterations damping momentum total_variation smoothness prior held_out calibration learning_rate"))
            .flatMap(keys -> keys)
            .toList();

    private Keys() {}

    private static Stream<String> section(String section, String keys) {
        return Arrays.stream(keys.split(" ")).map(key -> section + "." + key);
    }

    /** What to say of a key that is not one of these. */
    static String complaint(String key) {
        List<String> members = ALL.stream()
                .filter(known -> known.startsWith(key + "."))
                .map(known -> known.substring(key.length() + 1))
                .filter(member -> !member.matches(".*\\.(first|step|count)"))
                .toList();
        if (!members.isEmpty()) {
            return "this must be a table, with keys among " + String.join(", ", members) + ".";
        }
        // A key in the wrong section is as near as one with a slip of the finger.
        String nearest = ALL.stream()
                .min(Comparator.comparingInt(
                        known -> Math.min(distance(key, known), 2 + distance(last(key), last(known)))))
                .orElseThrow();
        // A slip or two make another word of a short name, so such a name must match better.
        int slips = Math.min(distance(key, nearest), distance(last(key), last(nearest)));
        if (slips <= last(key).length() / 3) {
            return "there is no such key. The nearest is " + nearest + ".";
        }
        String table = key;
        do {
            table = table.substring(0, Math.max(0, table.lastIndexOf('.')));
        } while (!table.isEmpty() && members(table + ".").isEmpty());
        return table.isEmpty()
                ? "there is no such key. The tables are " + String.join(", ", members("")) + "."
                : "there is no such key. Those of " + table + " are " + String.join(", ", members(table + ".")) + ".";
    }

    /** The keys and tables right after a prefix. */
    private static List<String> members(String prefix) {
        return ALL.stream()
                .filter(known -> known.startsWith(prefix))
                .map(known -> known.substring(prefix.length()).replaceFirst("\\..*", ""))
                .distinct()
                .toList();
    }

    private static String last(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }

    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[to.length()];
    }
}
