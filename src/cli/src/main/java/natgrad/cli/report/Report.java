package natgrad.cli.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.cli.Console;
import natgrad.cli.Main;
import natgrad.cli.job.Job;
import natgrad.cli.picture.Picture;
import natgrad.core.Axis;
import natgrad.seismic.calibrate.Fit;
import natgrad.seismic.data.Observations;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.io.Printable;
import natgrad.seismic.synthetic.Score;

/** Lays out report.html. */
final class Report {
    private static final int MOST_LISTED = 30;
    private static final int LONGEST_SETTING = 400;

    private final Job job;
    private final Run run;
    private final Console console;
    private final Page page;

    Report(Job job, Run run, Console console) {
        this.job = job;
        this.run = run;
        this.console = console;
        this.page = new Page("Waveform inversion: " + job.name());
    }

    String html() {
        boolean solid = job.domain().axes().size() == 3;
        outcome();
        page.heading("Velocity");
        picture(
                () -> ModelPictures.sections(job, run),
                "The models share one colour scale. The update is the result minus the start."
                        + (solid
                                ? " The depth slices have a scale of their own. The sections pass through the middle of the sources, and dashes show where they cross."
                                : ""));
        picture(() -> ModelPictures.profiles(job, run), "Velocity against depth, at three places between the sources.");
        if (run.result().illumination().length > 0) {
            picture(
                    () -> ModelPictures.illumination(job, run),
                    format(
                            "How strongly the data depend on each node, relative to the best seen. Above %.0f dB, which is %.0f%% of the nodes that may change, the data constrain the model. Elsewhere it stays near the start.",
                            10 * Math.log10(Inversion.Result.CONSTRAINED), 100 * Findings.constrainedShare(job, run)));
        }
        page.heading("Fit to the data");
        picture(
                () -> FitPictures.gathers(run, run.result().before().fit()),
                "Observed traces (O) alternate with those modelled in the start (M, shaded). An event that jumps by more than half a period at the joins is cycle-skipped.");
        picture(
                () -> FitPictures.gathers(run, run.result().fit()),
                "Observed traces (O) alternate with those modelled in the result (M, shaded). Where the model fits, events run on across the joins. Both are filtered and muted as the job says, and divided by the observed trace's strength.");
        picture(
                () -> FitPictures.misfits(run),
                "Left: the residual over the data, for the shots that each step fired and in that step's band. A solve propagates every shot once. Right: the same for each whole shot, in the result.");
        picture(
                () -> FitPictures.spectra(run),
                "The power of a typical trace, and of its residual in the start and in the result. The data are explained where the residual lies far below them.");
        page.heading("Wavelet");
        picture(
                () -> SurveyPictures.wavelets(run),
                "The wavelet of each calibration, after the job's filter and on one scale.");
        page.heading("Geometry");
        page.paragraph(survey());
        picture(
                () -> SurveyPictures.geometry(job, run),
                solid
                        ? "Left: the sources and receivers that were fitted, on the model's own x and y. Right: depths, and where the model may start to change at the middle of the sources' y."
                        : "Left: the traces that were fitted. Right: depths, and where the model may start to change.");
        settings();
        return page.html();
    }

    private void outcome() {
        Inversion.Result result = run.result();
        String verdict =
                result.verdict().judgement() + " Next: " + result.verdict().advice();
        if (result.verdict().isTrusted()) {
            page.paragraph(verdict);
        } else {
            page.warning(verdict);
        }
        page.paragraph(format(
                "Natgrad %s stopped after %,d iterations: %s.",
                Main.version(), result.iterations(), result.reason().explanation()));
        Map<String, String> figures = new LinkedHashMap<>();
        Fit.Prediction first = result.before().fit().heldOut();
        Fit.Prediction last = result.fit().heldOut();
        figures.put(
                result.heldOut().length > 0 ? "Held-out misfit" : "Misfit of the fitted shots",
                format("%.3g → %.3g%%", 100 * first.misfit(), 100 * last.misfit()));
        figures.put("Cycle-skipped", format("%.0f → %.0f%%", 100 * first.cycleSkipped(), 100 * last.cycleSkipped()));
        figures.put("Unexplained by noise", format("%.3g%%", 100 * last.unexplained()));
        figures.put("Residual over data", format("%.3g%%", 100 * result.misfit()));
        figures.put(
                "Largest update",
                format(
                        "%,.0f m/s",
                        IntStream.range(0, job.velocity().length)
                                .mapToDouble(node -> Math.abs(result.velocity()[node] - job.velocity()[node]))
                                .max()
                                .orElseThrow()));
        Score before = run.before();
        Score after = run.score();
        if (before != null && after != null) {
            figures.put("Model error", format("%.2f → %.2f%%", 100 * before.modelError(), 100 * after.modelError()));
            if (Double.isFinite(after.ssim())) {
                figures.put("SSIM", format("%.2f → %.2f", before.ssim(), after.ssim()));
            }
        }
        figures.put("Solves", format("%,.1f", result.solves()));
        figures.put("Time", format("%,.0f s", result.seconds()));
        page.figures(figures);
        Stream.concat(run.findings().stream(), Findings.fitted(job, run).stream())
                .forEach(page::paragraph);
    }

    private String survey() {
        Observations observed = run.observed();
        Axis time = observed.survey().time();
        List<Long> dead = observed.dead();
        String text = format(
                "%,d shots and %,d traces, %s s long at %s ms. The top of the model %s, and density %s.",
                observed.survey().shots().size(),
                observed.traces(),
                (float) time.last(),
                (float) (1000 * time.spacing()),
                job.domain().freeSurface() ? "is a free surface" : "absorbs",
                run.result().after().domain().density().length == 0 ? "is constant" : "varies");
        if (job.data().flagged() + dead.size() > 0) {
            text += format(
                    " Dead traces were left out: %,d flagged and %,d not",
                    job.data().flagged(), dead.size());
            text += dead.isEmpty()
                    ? "."
                    : dead.stream()
                            .limit(MOST_LISTED)
                            .map(index -> Long.toString(index + 1))
                            .collect(Collectors.joining(", ", " (trace ", dead.size() > MOST_LISTED ? ", …)." : ")."));
        }
        return text;
    }

    private void settings() {
        page.heading("Settings");
        Map<String, String> given = new LinkedHashMap<>(job.provenance().settings());
        given.replaceAll((_, value) -> Printable.abridged(value, LONGEST_SETTING));
        page.table("Given by the job", given);
        Map<String, Object> resolved = Summary.resolved(job, run);
        resolved.put("hardware", run.result().plan().backend().description());
        page.table("Resolved by the run", resolved);
        page.table("The solver in the last band", Summary.plan(run.result().plan()));
        page.table("SHA-256 of the inputs", job.provenance().hashes());
    }

    private void picture(Supplier<Picture> picture, String caption) {
        Picture.png("A picture of the report", console, picture).ifPresent(png -> page.picture(png, caption));
    }

    /** A position's x and any y. */
    static String place(double[] position) {
        return position.length == 2
                ? format("x = %.2f km", position[0] / 1000)
                : format("x = %.2f, y = %.2f km", position[0] / 1000, position[1] / 1000);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
