package natgrad.cli.reproduce;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import natgrad.cli.Comparison;
import natgrad.cli.Console;
import natgrad.cli.DeviceOption;
import natgrad.cli.OutputOptions;
import natgrad.cli.job.DemoJob;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.invert.Method;
import natgrad.seismic.misfit.TraceMetrics;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "fwi",
        description =
                "Invert by gradient descent and five metrics as published: all shots, plain CG and a line search.")
final class FwiCommand implements Runnable {
    @Parameters(
            paramLabel = "JOB",
            arity = "0..1",
            description =
                    "A job file, of whose [inversion] only the bounds and the fixed depth are used. By default the built-in model.")
    private @Nullable Path file;

    @Option(names = "--solves", description = "Each method's budget. By default ${DEFAULT-VALUE}.")
    private double solves = 400;

    @Mixin
    private OutputOptions output;

    @Mixin
    private DeviceOption device;

    @Mixin
    private Console console;

    @Override
    public void run() {
        InversionOptions gradientDescent = InversionOptions.published(solves).method(Method.GD);
        Job job = file == null ? DemoJob.of(gradientDescent) : JobFile.read(file, List.of());
        Map<String, InversionOptions> strategies = new LinkedHashMap<>();
        for (Contender contender : Contender.values()) {
            strategies.put(
                    contender.key(),
                    contender.metric().isEmpty()
                            ? gradientDescent
                            : InversionOptions.published(solves)
                                    .metric(TraceMetrics.named(
                                            contender.key(), job.survey().wavelet())));
        }
        Comparison.run(job, strategies, "fwi", output, device, console);
    }
}
