package natgrad.cli;

import java.nio.file.Path;
import natgrad.cli.job.Job;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.synthetic.Score;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "invert",
        description = "Invert a job's data for velocity. Writes model.npy, history.csv, summary.json and pictures.")
final class InvertCommand implements Runnable {
    @Mixin
    private JobOptions jobOptions;

    @Mixin
    private OutputOptions output;

    @Mixin
    private DeviceOption device;

    @Mixin
    private Console console;

    @Override
    public void run() {
        invert(jobOptions.read(), output, device, console);
    }

    static void invert(Job job, OutputOptions output, DeviceOption device, Console console) {
        Path folder = output.choose(job.name());
        Runner runner = new Runner(job, device.select(console), console);
        OutputOptions.create(folder);
        Run run = runner.invert("Inverting", job.strategy());
        RunFiles.write(folder, job, run, console);
        Inversion.Result result = run.result();
        console.result(
                "Stopped after %.1f solves and %.1f s: %s.",
                result.solves(), result.seconds(), result.reason().explanation());
        console.result("The residual over all shots is %.3g%% of the data.", 100 * result.misfit());
        Score before = run.history().getFirst().score();
        Score after = run.score();
        if (before != null && after != null) {
            console.result(
                    "Model error went from %.4f to %.4f, and SSIM from %.3f to %.3f.",
                    before.modelError(), after.modelError(), before.ssim(), after.ssim());
        }
        console.result("The results are in %s; see model.png.", folder);
    }
}
