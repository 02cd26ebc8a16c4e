package natgrad.cli;

import java.nio.file.Path;
import natgrad.cli.job.DemoJob;
import natgrad.cli.job.Job;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.InversionOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Invert a built-in model of faulted, folded layers, and draw the result.")
final class DemoCommand implements Runnable {
    @Mixin
    private OutputOptions output;

    @Mixin
    private DeviceOption device;

    @Mixin
    private Console console;

    @Option(names = "--solves", description = "The budget. By default ${DEFAULT-VALUE}.")
    private double solves = 60;

    @Override
    public void run() {
        Job job = DemoJob.of(new InversionOptions(solves));
        Path folder = output.choose(job.name());
        Runner runner = new Runner(job, device.select(job, job.options(), console), console);
        Inversion inversion = runner.prepare(job.options());
        output.writeIn(
                folder,
                () -> runner.invert("Inverting", inversion)
                        .ifPresent(run -> InvertCommand.finish(folder, job, run, console)));
    }
}
