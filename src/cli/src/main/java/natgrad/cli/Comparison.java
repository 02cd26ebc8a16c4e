package natgrad.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import natgrad.cli.job.Job;
import natgrad.cli.report.Run;
import natgrad.cli.report.RunFiles;
import natgrad.seismic.cluster.World;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.synthetic.Score;

/** Inverts one job by several named strategies, and writes each run, a table and pictures of them all. */
public final class Comparison {
    private Comparison() {}

    public static void run(
            Job job,
            Map<String, InversionOptions> strategies,
            String title,
            OutputOptions output,
            DeviceOption device,
            Console console) {
        Path folder = output.choose(title);
        if (World.ranks().isFirst()) {
            strategies
                    .keySet()
                    .forEach(name -> job.provenance().requireNotInputs(folder(folder, name), RunFiles.RESULTS));
        }
        long results = (strategies.size() - 1L) * Double.BYTES * job.domain().nodes();
        Runner runner = new Runner(
                job.holding(results),
                device.select(job, strategies.values().iterator().next(), console),
                console);
        // No method is refused after another has run.
        strategies.values().forEach(runner::prepare);
        output.writeIn(folder, () -> run(job, strategies, folder, output, runner, console));
    }

    private static void run(
            Job job,
            Map<String, InversionOptions> strategies,
            Path folder,
            OutputOptions output,
            Runner runner,
            Console console) {
        Map<String, Run> runs = new LinkedHashMap<>();
        strategies.forEach((name, options) -> runner.invert(name, runner.prepare(options))
                .ifPresent(run -> {
                    runs.put(name, run);
                    Path own = folder(folder, name);
                    output.writeIn(own, () -> RunFiles.write(own, job, run, console));
                }));
        if (World.ranks().isFirst()) {
            show(folder, job, runs, console);
        }
    }

    private static Path folder(Path parent, String name) {
        return parent.resolve(name.replace(':', '-'));
    }

    private static void show(Path folder, Job job, Map<String, Run> runs, Console console) {
        RunFiles.writeComparison(folder, job, runs, console);
        console.result("%-16s %8s %8s %10s %12s %6s", "method", "solves", "seconds", "misfit", "model error", "SSIM");
        runs.forEach((name, run) -> {
            Inversion.Result result = run.result();
            Score score = Objects.requireNonNullElse(run.score(), new Score(Double.NaN, Double.NaN));
            console.result(
                    "%-16s %8.1f %8.1f %10.3g %12.4f %6.3f",
                    name, result.solves(), result.seconds(), result.misfit(), score.modelError(), score.ssim());
        });
        console.result("The results are in %s; see history.png.", folder);
    }
}
