package natgrad.cli.job;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import natgrad.core.InputException;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;

/** A job file's keys with their overrides, and the faults found in them so far, so that all are listed at once. */
final class Settings {
    private static final int LARGEST_FILE = 16 << 20;
    private static final int MOST_FAULTS = 30;
    private static final String COMMAND_LINE = "the command line";

    private final Path file;
    private final Map<String, Setting> byKey = new LinkedHashMap<>();
    private final Map<String, List<Path>> inputs = new LinkedHashMap<>();
    private final Set<String> faults = new LinkedHashSet<>();

    Settings(Path file, List<String> overrides) {
        this.file = file;
        TomlParseResult toml = Toml.parse(text(file));
        toml.errors()
                .forEach(error -> faults.add(file + ", line " + error.position().line() + ": " + error.getMessage()));
        refuseIfFaulty();
        Path folder = file.resolveSibling("");
        toml.keyPathSet().stream()
                .sorted(Comparator.comparingInt(path ->
                        Objects.requireNonNull(toml.inputPositionOf(path)).line()))
                .forEach(path -> add(new Setting(
                        Toml.joinKeyPath(path),
                        Objects.requireNonNull(toml.get(path)),
                        file + ", line "
                                + Objects.requireNonNull(toml.inputPositionOf(path))
                                        .line(),
                        folder)));
        overrides.forEach(this::override);
    }

    private static String text(Path file) {
        try {
            if (Files.size(file) > LARGEST_FILE) {
                throw new InputException(
                        "%s is over %d MB, which is too large for a job file.", file, LARGEST_FILE >> 20);
            }
            return Files.readString(file).replace("\uFEFF", "");
        } catch (NoSuchFileException e) {
            throw new InputException("There is no job file %s.", file);
        } catch (CharacterCodingException e) {
            throw new InputException("%s is not UTF-8 text. If it is a job file, save it as UTF-8.", file);
        } catch (IOException e) {
            throw new InputException("Cannot read the job file %s: %s", file, e);
        }
    }

    private void override(String assignment) {
        String[] parts = assignment.split("=", 2);
        if (parts.length != 2) {
            faults.add("--set " + assignment + ": expected section.key=value.");
            return;
        }
        String key = parts[0].strip();
        byKey.keySet().removeIf(old -> old.startsWith(key + ".") || (key + ".").startsWith(old + "."));
        // The shell has taken any quotes, so what is not a TOML value is text.
        TomlParseResult toml = Toml.parse("value = " + parts[1]);
        if (toml.hasErrors()) {
            add(new Setting(key, parts[1].strip(), COMMAND_LINE, Path.of("")));
        } else {
            toml.dottedEntrySet()
                    .forEach(entry -> add(new Setting(
                            entry.getKey().replaceFirst("value", Matcher.quoteReplacement(key)),
                            entry.getValue(),
                            COMMAND_LINE,
                            Path.of(""))));
        }
    }

    private void add(Setting setting) {
        if (Keys.ALL.contains(setting.key())) {
            byKey.put(setting.key(), setting);
        } else if (faults.size() < MOST_FAULTS) {
            faults.add(
                    String.valueOf(setting.fault(Keys.complaint(setting.key())).getMessage()));
        }
    }

    Optional<Setting> find(String key) {
        return Optional.ofNullable(byKey.get(key));
    }

    /** Whether there is this key, or a table of this name. */
    boolean has(String key) {
        return byKey.keySet().stream().anyMatch(present -> (present + ".").startsWith(key + "."));
    }

    /** A table that is present, placed at its first key. */
    Setting table(String key) {
        Setting first = byKey.values().stream()
                .filter(setting -> setting.key().startsWith(key + "."))
                .findFirst()
                .orElseThrow();
        return new Setting(key, first.value(), first.place(), first.folder());
    }

    Setting get(String key) {
        return find(key).orElseThrow(() -> fault(key + " is missing."));
    }

    InputException fault(String problem) {
        return new InputException("%s: %s", file, problem);
    }

    /** Reads one part of the job. Its fault is noted, and the other parts are still read. */
    <T> Optional<T> attempt(Supplier<T> part) {
        try {
            return Optional.of(part.get());
        } catch (InputException e) {
            faults.add(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    /** Reads a key that may be left out. */
    <T> Optional<T> optional(String key, Function<Setting, T> reader) {
        return find(key).flatMap(setting -> attempt(() -> reader.apply(setting)));
    }

    <T> Optional<T> required(String key, Function<Setting, T> reader) {
        return attempt(() -> reader.apply(get(key)));
    }

    /** Notes a fault if this key is given. */
    void forbid(String key, String reason) {
        find(key)
                .ifPresent(setting ->
                        faults.add(String.valueOf(setting.fault(reason).getMessage())));
    }

    /** The file that a setting names, which becomes one of the job's inputs. */
    Path input(Setting setting) {
        addInputs(setting, List.of(setting.path()));
        return setting.path();
    }

    void addInputs(Setting setting, List<Path> files) {
        inputs.put(setting.key(), files);
    }

    /** The files that have been named so far. */
    List<Path> inputs() {
        return inputs.values().stream().flatMap(List::stream).toList();
    }

    Provenance provenance() {
        Map<String, String> shown = new LinkedHashMap<>();
        Keys.ALL.forEach(key -> find(key).ifPresent(setting -> shown.put(key, setting.shown())));
        inputs.forEach((key, files) -> shown.put(
                key, files.size() == 1 ? String.valueOf(files.getFirst().getFileName()) : files.size() + " files"));
        return new Provenance(shown, inputs);
    }

    int faults() {
        return faults.size();
    }

    void refuseIfFaulty() {
        if (!faults.isEmpty()) {
            throw new InputException("%s", faults.stream().limit(MOST_FAULTS).collect(Collectors.joining("\n")));
        }
    }
}
