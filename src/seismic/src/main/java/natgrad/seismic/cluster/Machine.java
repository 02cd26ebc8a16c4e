package natgrad.seismic.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The machine on which a rank runs, whose memory and devices it may share with other ranks.
 *
 * @param firstRank the lowest rank on the machine, which tells machines apart
 * @param ranks how many run on it
 * @param cores how many it may keep busy
 */
public record Machine(int firstRank, int ranks, int cores) {
    private static final Path STATUS = Path.of("/proc/self/status");

    /** The cores that this process is bound to, in Linux's words. Elsewhere ranks are taken to be unbound. */
    static String binding() {
        if (!Files.exists(STATUS)) {
            return "";
        }
        try (Stream<String> lines = Files.lines(STATUS, StandardCharsets.ISO_8859_1)) {
            return lines.filter(line -> line.startsWith("Cpus_allowed:")).collect(Collectors.joining());
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + STATUS, e);
        }
    }
}
