package natgrad.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The job file of a command, with its overrides. */
final class JobOptions {
    @Parameters(paramLabel = "JOB", description = "A job file in TOML.")
    private Path file;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a key of the job, such as inversion.solves=100.")
    private List<String> overrides = new ArrayList<>();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "The most memory to take, such as 8G or 900M. Default: 80%% of the machine's.")
    private @Nullable String memory;

    Job read() {
        return JobFile.read(
                file,
                Stream.concat(overrides.stream(), Stream.ofNullable(memory).map(size -> "solver.memory=" + size))
                        .toList());
    }

    boolean overrides(String key) {
        return overrides.stream().anyMatch(override -> override.startsWith(key));
    }
}
