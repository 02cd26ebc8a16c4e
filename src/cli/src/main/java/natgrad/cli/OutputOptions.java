package natgrad.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.core.InputException;
import natgrad.seismic.cluster.World;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a command's files go. Only the first rank touches the folder, so the others need not be able to see it. */
public final class OutputOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The folder for the results. By default a new one, here.")
    private @Nullable Path folder;

    @Option(
            names = "--force",
            description = "Write into a folder that already holds files, replacing those of the same name.")
    private boolean force;

    private boolean resuming;

    /** The folder to use, which is not yet created. One that holds files is refused unless forced. */
    public Path choose(String name) {
        if (!World.ranks().isFirst()) {
            return Path.of(name);
        }
        if (folder == null) {
            return IntStream.iterate(1, i -> i + 1)
                    .mapToObj(i -> Path.of("natgrad-" + name + (i == 1 ? "" : "-" + i)))
                    .filter(path -> !Files.exists(path))
                    .findFirst()
                    .orElseThrow();
        }
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new InputException("%s is a file, but the output must be a folder.", folder);
        }
        requireFree(folder);
        return folder;
    }

    private void requireFree(Path folder) {
        if (!force && Files.exists(folder.resolve(SavedRun.NAME))) {
            throw new InputException(
                    "%s holds an unfinished run. Go on with invert --resume, or add --force to write over it.", folder);
        }
        String[] held = folder.toFile().list();
        if (!force && held != null && Arrays.stream(held).anyMatch(file -> !file.startsWith("."))) {
            throw new InputException(
                    "%s already holds files. Choose another folder, or add --force to write over them.", folder);
        }
    }

    /** The same for a job, none of whose inputs may be among these results. */
    Path choose(Job job, List<String> results) {
        Path chosen = choose(job.name());
        if (World.ranks().isFirst()) {
            job.provenance().requireNotInputs(chosen, results);
        }
        return chosen;
    }

    /** The folder, if it holds a run to resume. A run that was stopped before its first save starts again. */
    Optional<Path> unfinished() {
        if (folder == null) {
            throw new InputException("Name the run to resume with -o DIR.");
        }
        boolean saved = Files.exists(folder.resolve(SavedRun.NAME));
        if (!saved && !force && Files.exists(folder.resolve("summary.json"))) {
            throw new InputException("The run in %s has finished, so there is nothing to resume.", folder);
        }
        resuming = saved;
        return saved ? Optional.of(folder) : Optional.empty();
    }

    /**
     * Creates a chosen folder, and keeps other runs out of it during some work. Commands do so once their input is known to be
     * good. Another run may have filled the folder since it was chosen, so it is checked again.
     */
    public void writeIn(Path chosen, Runnable work) {
        if (!World.ranks().isFirst()) {
            work.run();
            return;
        }
        try (var _ = FolderLock.of(chosen)) {
            if (!(resuming && Files.exists(chosen.resolve(SavedRun.NAME)))) {
                requireFree(chosen);
            }
            work.run();
        }
    }
}
