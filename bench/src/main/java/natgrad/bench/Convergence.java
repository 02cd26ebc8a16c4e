package natgrad.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import natgrad.seismic.synthetic.FoldedLayers;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import tools.jackson.databind.JsonNode;

/**
 * Runs {@code invert} by several methods and seeds, and prints medians of SSIM and model error against solves.
 * Arguments: a job file or {@code generated:SEED}, then contenders as {@code METHOD:SOLVES:SEEDS[:KEY=VALUE...]}. The
 * first contender's model error at 100 solves is the target of the last column.
 */
public final class Convergence {
    private static final int[] MARKS = {14, 20, 33, 50, 100, 400};
    private static final int TARGET_SOLVES = 100;

    private record Row(double solves, double error, double ssim) {}

    private Convergence() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createTempDirectory("natgrad-convergence");
        String job = arguments[0].startsWith("generated:")
                ? generate(folder, Long.parseLong(arguments[0].split(":", 2)[1]))
                : arguments[0];
        double target = Double.NaN;
        for (String contender : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            List<String> parts = List.of(contender.split(":", -1));
            List<List<Row>> runs = new ArrayList<>();
            for (int seed = 1; seed <= Integer.parseInt(parts.get(2)); seed++) {
                runs.add(invert(job, parts, seed, folder.resolve("run")));
            }
            StringBuilder line = new StringBuilder(contender);
            for (int mark : MARKS) {
                if (mark <= Integer.parseInt(parts.get(1))) {
                    line.append(String.format(
                            Locale.ROOT,
                            " | %d: %.3f %.4f",
                            mark,
                            median(runs, run -> at(run, mark).ssim()),
                            median(runs, run -> at(run, mark).error())));
                }
            }
            double goal = Double.isNaN(target)
                    ? median(runs, run -> at(run, TARGET_SOLVES).error())
                    : target;
            target = goal;
            IO.println(line
                    + String.format(
                            Locale.ROOT,
                            " | ends at %.0f, %.4f below its best SSIM | error %.4f at %.1f",
                            median(runs, run -> run.getLast().solves()),
                            median(
                                    runs,
                                    run -> run.stream()
                                                    .mapToDouble(Row::ssim)
                                                    .max()
                                                    .orElseThrow()
                                            - run.getLast().ssim()),
                            goal,
                            median(
                                    runs,
                                    run -> run.stream()
                                            .filter(row -> row.error() <= goal)
                                            .mapToDouble(Row::solves)
                                            .findFirst()
                                            .orElse(Double.POSITIVE_INFINITY))));
        }
        IO.println("The last run is in " + folder);
    }

    private static List<Row> invert(String job, List<String> contender, int seed, Path folder) throws IOException {
        JsonNode summary = Invert.run(
                Path.of(job),
                Stream.concat(
                                Stream.of("method=" + contender.get(0), "solves=" + contender.get(1), "seed=" + seed),
                                contender.stream().skip(3))
                        .map(setting -> "inversion." + setting)
                        .toList(),
                folder);
        try (CSVParser history = CSVParser.parse(
                folder.resolve("history.csv"),
                StandardCharsets.UTF_8,
                CSVFormat.DEFAULT.builder().setHeader().get())) {
            return Stream.concat(
                            history.stream()
                                    .map(row -> new Row(
                                            Double.parseDouble(row.get("solves")),
                                            Double.parseDouble(row.get("model_error")),
                                            Double.parseDouble(row.get("ssim")))),
                            Stream.of(new Row(
                                    summary.get("solves").asDouble(),
                                    summary.get("model_error").asDouble(),
                                    summary.get("ssim").asDouble())))
                    .toList();
        }
    }

    private static Row at(List<Row> run, int solves) {
        return run.reversed().stream()
                .filter(row -> row.solves() <= solves + 1e-6)
                .findFirst()
                .orElseThrow();
    }

    private static double median(List<List<Row>> runs, ToDoubleFunction<List<Row>> figure) {
        return runs.stream().mapToDouble(figure).sorted().toArray()[runs.size() / 2];
    }

    /** Faulted, folded layers, from a start that varies with depth alone. */
    private static String generate(Path folder, long seed) {
        int[] shape = {160, 56};
        FoldedLayers earth = new FoldedLayers(new Domain(new Axis(shape[0], 30), new Axis(shape[1], 30)), 150, seed);
        Npy.write(folder.resolve("truth.npy"), new NdArray(shape, Floats.narrow(earth.truth(), 1)));
        Npy.write(folder.resolve("start.npy"), new NdArray(shape, Floats.narrow(earth.start(), 1)));
        AtomicFile.writeString(folder.resolve("job.toml"), """
                grid = { axes = ["x", "z"], spacing = 30 }
                model = { velocity = "start.npy", truth = "truth.npy" }
                inversion = { bounds = [1500, 4500], fixed_above = 150 }
                [survey]
                sources = { x = { first = 135, step = 300, count = 16 }, z = 30 }
                receivers = { x = { first = 0, step = 30, count = 160 }, z = 30 }
                wavelet = { ricker = 4.5 }
                duration = 3.2
                interval = 0.008
                """);
        return folder.resolve("job.toml").toString();
    }
}
