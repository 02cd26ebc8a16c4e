package natgrad.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The job file of a command, with its overrides. */
public final class JobOptions {
    @Parameters(paramLabel = "JOB", description = "A job file in TOML.")
    private Path file;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a key of the job, such as inversion.solves=100.")
    private List<String> overrides = new ArrayList<>();

    public Job read(String... furtherOverrides) {
        return JobFile.read(
                file,
                Stream.concat(overrides.stream(), Stream.of(furtherOverrides)).toList());
    }

    boolean overrides(String key) {
        return overrides.stream().anyMatch(override -> override.startsWith(key));
    }
}
