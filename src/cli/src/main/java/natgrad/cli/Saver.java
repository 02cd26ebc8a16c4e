package natgrad.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import natgrad.cli.job.Job;
import natgrad.cli.report.Run;
import natgrad.core.InputException;
import natgrad.seismic.io.Printable;
import org.jspecify.annotations.Nullable;

/** Keeps a running inversion's state in its folder, and takes it up again. */
final class Saver {
    private static final double SECONDS_BETWEEN_SAVES = 5;

    /** On a slow disk saves come less often, so that a run works this many times as long as it saves. */
    private static final int WORK_PER_SAVE = 20;

    private final Path file;
    private final Map<String, String> origin;
    private final SavedRun start;
    private long due = System.nanoTime();

    /** Saves at the first iteration, and then every few seconds. The same job can resume on any machine and version. */
    Saver(Path folder, Job job, boolean resume) {
        this.file = folder.resolve(SavedRun.NAME);
        this.origin = origin(job);
        this.start = resume ? SavedRun.read(file) : new SavedRun(origin, List.of(), List.of());
        String changes = Stream.concat(start.origin().keySet().stream(), origin.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(start.origin().get(key), origin.get(key)))
                .map(key -> key + " was " + shown(start.origin().get(key)) + ", and is now " + shown(origin.get(key))
                        + ".\n")
                .collect(Collectors.joining());
        if (!changes.isEmpty()) {
            throw new InputException(
                    "%sThe run in %s can go on only as it began. Undo the changes, or start again without --resume.",
                    changes, folder);
        }
    }

    private static Map<String, String> origin(Job job) {
        Map<String, String> origin = new LinkedHashMap<>(job.provenance().settings());
        job.provenance().hashes().forEach((key, hash) -> origin.put(key, "a file with the SHA-256 " + hash));
        // Memory changes only what is recomputed, and a run that ran out of it must be able to go on with less.
        origin.remove("solver.memory");

        return origin;
    }

    private static String shown(@Nullable String value) {
        return value == null ? "not set" : Printable.abridged(value, 100);
    }

    List<Run.Row> history() {
        return start.history();
    }

    /** The inversion's saved state, in a list that the caller may empty. */
    List<double[]> state() {
        return start.state();
    }

    void offer(List<Run.Row> history, List<double[]> state) {
        long now = System.nanoTime();
        if (now - due >= 0) {
            new SavedRun(origin, history, state).write(file);
            due = now
                    + (long) Math.max(1e9 * SECONDS_BETWEEN_SAVES, (double) WORK_PER_SAVE * (System.nanoTime() - now));
        }
    }

    /** Once the results are safe, the state is of no more use. */
    void finish() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot remove " + file + ": " + e.getMessage(), e);
        }
    }
}
