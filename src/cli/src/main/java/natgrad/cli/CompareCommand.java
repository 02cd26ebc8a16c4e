package natgrad.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import natgrad.cli.job.Job;
import natgrad.core.InputException;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.synthetic.Score;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description =
                "Invert a job by several methods, from one start and on equal budgets. Writes each run, compare.csv and plots.")
final class CompareCommand implements Runnable {
    private static final Pattern CONTENDER = Pattern.compile("([a-z]+)(?::([a-z0-9.-]+))?");

    @Mixin
    private JobOptions jobOptions;

    @Mixin
    private OutputOptions output;

    @Mixin
    private DeviceOption device;

    @Mixin
    private Console console;

    @Option(
            names = "--methods",
            split = ",",
            paramLabel = "METHOD[:METRIC]",
            defaultValue = "ngd,lbfgs,adam,gd",
            description = "By default ${DEFAULT-VALUE}. A metric follows a colon, as in ngd:h1.")
    private List<String> contenders;

    @Override
    public void run() {
        Job job = jobOptions.read();
        Map<String, Strategy> strategies = new LinkedHashMap<>();
        contenders.forEach(contender -> strategies.put(contender, strategy(contender)));
        Path folder = output.choose(job.name());
        Runner runner = new Runner(job, device.select(console), console);
        OutputOptions.create(folder);
        Map<String, Run> runs = new LinkedHashMap<>();
        strategies.forEach((name, strategy) -> {
            runs.put(name, runner.invert(name, strategy));
            RunFiles.write(OutputOptions.create(folder.resolve(name.replace(':', '-'))), job, runs.get(name), console);
        });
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

    private Strategy strategy(String contender) {
        Matcher parts = CONTENDER.matcher(contender);
        if (!parts.matches()) {
            throw new InputException("--methods takes names such as lbfgs or ngd:h1, not '%s'.", contender);
        }
        String method = "inversion.method=" + parts.group(1);
        return (parts.group(2) == null
                        ? jobOptions.read(method)
                        : jobOptions.read(method, "inversion.metric=" + parts.group(2)))
                .strategy();
    }
}
