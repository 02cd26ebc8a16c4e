package natgrad.seismic.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds the files of a survey that has one for each shot, from a folder or from a pattern such as {@code line7/*.sg2}. */
public final class ShotFiles {
    /** How files are put in order, by the first trace of each. Ties go by name, with numbers in names taken as numbers. */
    public enum Order {
        GIVEN,
        RECORDS,
        RECORDS_AND_SOURCES
    }

    private ShotFiles() {}

    /** Whether a path is a folder or a pattern. A file that exists is neither, whatever its name holds. */
    public static boolean isSet(Path path) {
        return Files.isDirectory(path)
                || (!Files.exists(path) && String.valueOf(path.getFileName()).matches("(?s).*[*?\\[{].*"));
    }

    /** The SEG-Y, SU and SEG-2 files in a folder, or that match a pattern in either case. Any other path stands for itself. */
    public static List<Path> in(Path path) {
        if (!isSet(path)) {
            return List.of(path);
        }
        boolean whole = Files.isDirectory(path);
        Path folder = whole ? path : path.resolveSibling("");
        try (Stream<Path> listed = Files.list(folder)) {
            PathMatcher pattern = path.getFileSystem().getPathMatcher("glob:" + (whole ? "*" : lowerCaseName(path)));
            // Hidden files include the twins that macOS leaves on a memory stick.
            List<Path> found = listed.filter(file -> !lowerCaseName(file).startsWith(".")
                            && pattern.matches(Path.of(lowerCaseName(file)))
                            && !Files.isDirectory(file)
                            && FileKind.of(file).holdsTraces())
                    .sorted()
                    .toList();
            if (found.isEmpty()) {
                throw InputFile.refusal(
                        path, "there is no SEG-Y, SU or SEG-2 file %s.", whole ? "in this folder" : "that matches");
            }
            return found;
        } catch (PatternSyntaxException e) {
            throw InputFile.refusal(
                    path, "there is no such file, and the name is not a valid pattern: %s.", e.getDescription());
        } catch (IOException e) {
            throw InputFile.refusal(path, "cannot list the folder: %s", e);
        }
    }

    /** Whether a path names traces: a file of them, a folder or a pattern. */
    public static boolean holdTraces(Path path) {
        return isSet(path) || FileKind.of(path).holdsTraces();
    }

    static TraceFile open(Path path, Overrides overrides) {
        return TraceFile.open(in(path), overrides, Order.RECORDS_AND_SOURCES);
    }

    private static String lowerCaseName(Path path) {
        return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    }
}
