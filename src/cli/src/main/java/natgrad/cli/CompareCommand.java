package natgrad.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import natgrad.cli.job.Job;
import natgrad.core.InputException;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.invert.Method;
import natgrad.seismic.io.Choices;
import natgrad.seismic.misfit.TraceMetrics;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "compare",
        description =
                "Invert a job by several methods, from one start and on equal budgets. Writes each run, compare.csv and plots.")
final class CompareCommand extends JobCommand implements Runnable {
    private static final Pattern CONTENDER = Pattern.compile("([a-z]+)(?::([a-z0-9.-]+))?");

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
        Map<String, InversionOptions> strategies = new LinkedHashMap<>();
        contenders.forEach(contender -> strategies.put(contender, options(job, contender)));
        Comparison.run(job, strategies, job.name(), output, device, console);
    }

    private static InversionOptions options(Job job, String contender) {
        Matcher parts = CONTENDER.matcher(contender);
        if (!parts.matches()) {
            throw new InputException("--methods takes names such as lbfgs or ngd:h1, not '%s'.", contender);
        }
        InversionOptions options =
                job.options().copy().method(Choices.named("method", parts.group(1), Method.values()));
        return parts.group(2) == null
                ? options
                : options.metric(TraceMetrics.named(parts.group(2), job.survey().wavelet()));
    }
}
