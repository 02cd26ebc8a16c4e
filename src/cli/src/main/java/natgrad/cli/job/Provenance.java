package natgrad.cli.job;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import natgrad.core.InputException;
import natgrad.core.Lazy;

/** What a job was made from. */
public final class Provenance {
    private final Map<String, String> settings;
    private final Map<String, List<Path>> files;
    private final Map<Path, List<Object>> dataStamps = new LinkedHashMap<>();
    private final Supplier<Map<String, String>> hashes;

    /** Takes the keys that were given, and the files that some of them name. */
    Provenance(Map<String, String> settings, Map<String, List<Path>> files) {
        this.settings = settings;
        this.files = files;
        files.getOrDefault("survey.data", List.of()).forEach(file -> dataStamps.put(file, stamp(file)));
        this.hashes = new Lazy<>(() -> {
            Map<String, String> byKey = new LinkedHashMap<>();
            files.forEach((key, paths) -> byKey.put(key, sha256(paths)));
            return byKey;
        });
    }

    /** Each key's value after the overrides. A file goes by its name alone, since reports are passed on. */
    public Map<String, String> settings() {
        return settings;
    }

    /** The SHA-256 of each key's file, or of its files one after another. The first call reads them. */
    public Map<String, String> hashes() {
        return hashes.get();
    }

    /** Recorded data are read again and again during a run, so it must stop if they change. Other inputs are read once. */
    public void requireDataUnchanged() {
        dataStamps.forEach((file, stamp) -> {
            if (!stamp(file).equals(stamp)) {
                throw new InputException(
                        "%s has changed during the run, which is stopped. Put the old data back and resume, or start again.",
                        file);
            }
        });
    }

    private static List<Object> stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return List.of(attributes.size(), attributes.lastModifiedTime(), String.valueOf(attributes.fileKey()));
        } catch (IOException gone) {
            return List.of();
        }
    }

    /** Refuses to have a result written over one of the inputs. */
    public void requireNotInputs(Path folder, List<String> results) {
        results.forEach(name -> requireNotInput(folder.resolve(name)));
    }

    private void requireNotInput(Path result) {
        files.forEach((key, paths) -> paths.forEach(file -> {
            try {
                if (Files.exists(result) && Files.isSameFile(result, file)) {
                    throw new InputException(
                            "%s is this job's %s, and would be written over. Choose another folder.", result, key);
                }
            } catch (IOException e) {
                throw new InputException("Cannot read %s: %s", file, e);
            }
        }));
    }

    private static String sha256(List<Path> files) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (Path file : files) {
                try (var in = new DigestInputStream(Files.newInputStream(file), digest)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new InputException("Cannot read an input file: %s", e);
        }
    }
}
