package natgrad.cli.job;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
    private final Map<String, Path> files;
    private final Supplier<Map<String, String>> hashes;

    /** Takes the keys that were given, and the files that some of them name. */
    Provenance(Map<String, String> settings, Map<String, Path> files) {
        this.settings = settings;
        this.files = files;
        this.hashes = new Lazy<>(() -> {
            Map<String, String> byKey = new LinkedHashMap<>();
            files.forEach((key, file) -> byKey.put(key, sha256(file)));
            return byKey;
        });
    }

    /** Each key's value after the overrides. A file goes by its name alone, since reports are passed on. */
    public Map<String, String> settings() {
        return settings;
    }

    /** The SHA-256 of each input file, by its key. The first call reads them. */
    public Map<String, String> hashes() {
        return hashes.get();
    }

    /** Refuses to have a result written over one of the inputs. */
    public void requireNotInputs(Path folder, List<String> results) {
        results.forEach(name -> requireNotInput(folder.resolve(name)));
    }

    private void requireNotInput(Path result) {
        files.forEach((key, file) -> {
            try {
                if (Files.exists(result) && Files.isSameFile(result, file)) {
                    throw new InputException(
                            "%s is this job's %s, and would be written over. Choose another folder.", result, key);
                }
            } catch (IOException e) {
                throw new InputException("Cannot read %s: %s", file, e);
            }
        });
    }

    private static String sha256(Path file) {
        try (var in = new DigestInputStream(Files.newInputStream(file), MessageDigest.getInstance("SHA-256"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return HexFormat.of().formatHex(in.getMessageDigest().digest());
        } catch (IOException | NoSuchAlgorithmException e) {
            throw new InputException("Cannot read %s: %s", file, e);
        }
    }
}
