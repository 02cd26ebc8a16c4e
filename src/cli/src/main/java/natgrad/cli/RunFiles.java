package natgrad.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import natgrad.cli.job.Job;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.cli.picture.Sections;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.io.Choices;
import natgrad.seismic.io.Npy;
import natgrad.seismic.synthetic.Score;
import natgrad.seismic.wave.Numerics;
import org.apache.commons.csv.CSVFormat;
import org.jfree.chart.JFreeChart;
import tools.jackson.databind.json.JsonMapper;

/** The files that inversions leave. The model is written first, so that nothing later can lose it. */
public final class RunFiles {
    /** Raised whenever a key or column changes its meaning or goes away. */
    private static final int FORMAT_VERSION = 1;

    private static final List<String> COLUMNS =
            List.of("iteration", "band_hz", "solves", "seconds", "misfit", "model_error", "ssim");

    private RunFiles() {}

    static void write(Path folder, Job job, Run run, Console console) {
        Npy.write(folder.resolve("model.npy"), job.layout().toFile(run.result().velocity()));
        AtomicFile.writeString(
                folder.resolve("history.csv"),
                line(COLUMNS.stream())
                        + run.history().stream().map(row -> line(cells(row))).collect(Collectors.joining()));
        AtomicFile.writeString(
                folder.resolve("summary.json"),
                new JsonMapper().writerWithDefaultPrettyPrinter().writeValueAsString(summary(run)) + "\n");
        draw(folder, job, Map.of("Result", run), console);
    }

    /** Writes compare.csv, and pictures of several runs together. */
    public static void writeComparison(Path folder, Job job, Map<String, Run> runs, Console console) {
        StringBuilder table = new StringBuilder(line(Stream.concat(Stream.of("method"), COLUMNS.stream())));
        runs.forEach((name, run) ->
                run.history().forEach(row -> table.append(line(Stream.concat(Stream.of(name), cells(row))))));
        AtomicFile.writeString(folder.resolve("compare.csv"), table.toString());
        draw(folder, job, runs, console);
    }

    private static String line(Stream<?> cells) {
        return CSVFormat.DEFAULT.format(cells.toArray()) + "\n";
    }

    private static Stream<Object> cells(Run.Row row) {
        Score score = row.score();
        return Stream.of(
                row.iteration(),
                (float) row.band(),
                (float) row.solves(),
                (float) row.seconds(),
                (float) row.misfit(),
                score == null ? "" : (float) score.modelError(),
                score == null ? "" : (float) score.ssim());
    }

    private static Map<String, Object> summary(Run run) {
        Inversion.Result result = run.result();
        Numerics numerics = result.plan().numerics();
        Map<String, Object> summary = new LinkedHashMap<>();
        summary.put("format_version", FORMAT_VERSION);
        summary.put("version", Main.version());
        summary.put("device", result.plan().backend().id());
        summary.put("method", Choices.spelling(run.strategy().method()));
        summary.put("seed", run.strategy().seed());
        summary.put("iterations", result.iterations());
        summary.put("solves", (float) result.solves());
        summary.put("seconds", (float) result.seconds());
        summary.put("stop_reason", Choices.spelling(result.reason()));
        summary.put("misfit", result.misfit());
        if (run.score() != null) {
            summary.put("model_error", run.score().modelError());
            summary.put("ssim", run.score().ssim());
        }
        summary.put(
                "plan",
                new TreeMap<>(Map.of(
                        "order",
                        numerics.order(),
                        "time_step",
                        numerics.timeStep(),
                        "stride",
                        numerics.stride(),
                        "batch",
                        numerics.batch(),
                        "steps",
                        result.plan().steps())));
        summary.put("misfit_by_shot", result.misfitByShot());
        // JSON has no NaN, so a figure that is undefined is left out.
        summary.values().removeIf(value -> value instanceof Double figure && !Double.isFinite(figure));
        return summary;
    }

    private static void draw(Path folder, Job job, Map<String, Run> runs, Console console) {
        Map<String, double[]> models = new LinkedHashMap<>();
        if (job.truth() != null) {
            models.put("Truth", job.truth());
        }
        models.put("Start", job.velocity());
        runs.forEach((name, run) -> {
            String score = run.score() == null
                    ? ""
                    : String.format(Locale.ROOT, ", SSIM %.3f", run.score().ssim());
            models.put(
                    String.format(
                            Locale.ROOT,
                            "%s after %.0f solves%s",
                            name,
                            run.result().solves(),
                            score),
                    run.result().velocity());
        });
        Picture.save(folder.resolve("model.png"), console, () -> Sections.velocities(job.domain(), models));
        Picture.save(folder.resolve("history.png"), console, () -> history(runs, job.truth() != null));
    }

    private static Picture history(Map<String, Run> runs, boolean scored) {
        Map<String, ToDoubleFunction<Run.Row>> figures = new LinkedHashMap<>();
        figures.put("Misfit in the band", Run.Row::misfit);
        if (scored) {
            figures.put(
                    "Model error", row -> Objects.requireNonNull(row.score()).modelError());
            figures.put("SSIM", row -> Objects.requireNonNull(row.score()).ssim());
        }
        List<JFreeChart> charts = new ArrayList<>();
        for (String cost : List.of("Solves", "Seconds")) {
            figures.forEach((label, figure) -> {
                Curves curves = new Curves(cost, label, label.startsWith("Misfit"));
                runs.forEach((name, run) -> run.history()
                        .forEach(row -> curves.add(
                                name,
                                cost.equals("Solves") ? row.solves() : row.seconds(),
                                figure.applyAsDouble(row))));
                charts.add(curves.chart());
            });
        }
        return new Picture(charts, Math.max(2, figures.size()), 480, 360);
    }
}
