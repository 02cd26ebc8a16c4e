package natgrad.cli;

import natgrad.cli.job.DemoJob;
import natgrad.seismic.invert.Strategy;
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
        InvertCommand.invert(DemoJob.of(new Strategy(solves)), output, device, console);
    }
}
