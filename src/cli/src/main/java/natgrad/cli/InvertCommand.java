package natgrad.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.cli.report.Findings;
import natgrad.cli.report.Run;
import natgrad.cli.report.RunFiles;
import natgrad.kernels.Backend;
import natgrad.seismic.cluster.World;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.synthetic.Score;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "invert",
        description =
                "Invert a job's data for velocity. Writes model.npy, model.sgy, history.csv, summary.json and report.html.")
final class InvertCommand extends JobCommand implements Runnable {
    @Option(names = "--resume", description = "Go on with the interrupted run in the output folder.")
    private boolean resume;

    @Override
    public void run() {
        Job job = jobOptions.read();
        if (!World.ranks().isFirst()) {
            Runner runner = new Runner(job, device.select(job, job.options(), console), console);
            runner.invert("Inverting", runner.prepareToResume(job.options()));
            return;
        }
        Optional<Path> unfinished = resume ? output.unfinished() : Optional.empty();
        Path folder = unfinished.orElseGet(() -> output.choose(job, RunFiles.RESULTS));
        Backend backend = device.select(job, job.options(), console);
        Saver saver = new Saver(folder, job, unfinished.isPresent());
        Runner runner = new Runner(job, backend, console);
        Inversion inversion =
                unfinished.isPresent() ? runner.prepareToResume(job.options()) : runner.prepare(job.options());
        if (unfinished.isPresent()) {
            console.note(
                    "Resuming after %.1f solves.", saver.history().getLast().solves());
        }
        output.writeIn(folder, () -> {
            finish(folder, job, runner.invert(inversion, saver), console);
            saver.finish();
        });
    }

    static void finish(Path folder, Job job, Run run, Console console) {
        RunFiles.write(folder, job, run, console);
        Inversion.Result result = run.result();
        console.result(
                "Stopped after %.1f solves and %.1f s: %s.",
                result.solves(), result.seconds(), result.reason().explanation());
        console.result("The residual over all shots is %.3g%% of the data.", 100 * result.misfit());
        double slowest = result.plan().slowestVelocity();
        if (IntStream.range(0, result.velocity().length)
                .anyMatch(node ->
                        result.velocity()[node] <= slowest && job.bounds().lower()[node] < slowest)) {
            console.result(
                    "Some nodes were held at %.0f m/s, since the grid is too coarse for slower waves. To let them fall further, refine it or lower data.high_cut.",
                    slowest);
        }
        Score before = run.before();
        Score after = run.score();
        if (before != null && after != null) {
            console.result(
                    "Model error went from %.4f to %.4f, and SSIM from %.3f to %.3f.",
                    before.modelError(), after.modelError(), before.ssim(), after.ssim());
        }
        console.result("The results are in %s; see report.html.", folder);
        Findings.closing(job, run).forEach(line -> console.result("%s", line));
    }
}
