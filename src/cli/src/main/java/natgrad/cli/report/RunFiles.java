package natgrad.cli.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import natgrad.cli.Console;
import natgrad.cli.job.Job;
import natgrad.cli.picture.Curves;
import natgrad.cli.picture.Picture;
import natgrad.seismic.Floats;
import natgrad.seismic.Wavelet;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.data.BandPass;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.synthetic.Score;
import org.jfree.chart.JFreeChart;
import tools.jackson.databind.json.JsonMapper;

/** The files that inversions leave. The model is written first, so that nothing later can lose it. */
public final class RunFiles {
    /** The files that could also be a job's inputs. */
    public static final List<String> RESULTS =
            List.of("model.npy", "model.sgy", "wavelet.csv", "illumination.npy", "illumination.sgy");

    private static final List<String> COLUMNS =
            List.of("iteration", "band_hz", "solves", "seconds", "misfit", "model_error", "ssim");

    private RunFiles() {}

    public static void write(Path folder, Job job, Run run, Console console) {
        job.layout()
                .write(
                        folder,
                        "model",
                        job.domain(),
                        Floats.narrow(run.result().velocity(), 1 / job.layout().unit()));
        Table history = new Table(COLUMNS.toArray(String[]::new));
        run.history().forEach(row -> history.add(cells(row).toArray()));
        history.save(folder.resolve("history.csv"));
        AtomicFile.writeString(
                folder.resolve("summary.json"),
                new JsonMapper().writerWithDefaultPrettyPrinter().writeValueAsString(Summary.of(job, run)) + "\n");
        if (run.result().illumination().length > 0) {
            job.layout()
                    .write(
                            folder,
                            "illumination",
                            job.domain(),
                            Floats.narrow(run.result().illumination(), 1));
        }
        Calibration calibration = run.result().after();
        if (calibration.source() != Calibration.Wavelets.GIVEN) {
            table(calibration.wavelet(), job.data().bandPass()).save(folder.resolve("wavelet.csv"));
        }
        draw(folder, job, Map.of("Result", run), console);
        AtomicFile.writeString(folder.resolve("report.html"), new Report(job, run, console).html());
    }

    /** With the filter that it has passed through, so that a job that is given it does not apply that again. */
    private static Table table(Wavelet wavelet, BandPass filter) {
        Table table = new Table("time (s)", "amplitude", "lowcut (Hz)", "highcut (Hz)");
        double[] samples = wavelet.samples();
        for (int i = 0; i < samples.length; i++) {
            table.add((float) (i * wavelet.interval()), (float) samples[i], filter.low(), filter.high());
        }
        return table;
    }

    /** Writes compare.csv, and pictures of several runs together. */
    public static void writeComparison(Path folder, Job job, Map<String, Run> runs, Console console) {
        Table table =
                new Table(Stream.concat(Stream.of("method"), COLUMNS.stream()).toArray(String[]::new));
        runs.forEach((name, run) -> run.history()
                .forEach(row ->
                        table.add(Stream.concat(Stream.of(name), cells(row)).toArray())));
        table.save(folder.resolve("compare.csv"));
        draw(folder, job, runs, console);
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
        Picture.save(folder.resolve("model.png"), console, () -> ModelPictures.velocities(job, models));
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
