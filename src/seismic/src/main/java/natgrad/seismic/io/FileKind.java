package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The file formats, by extension. */
public enum FileKind {
    SEGY("sgy", "segy", "seg"),
    SU("su"),
    NPY("npy"),
    RAW("f32", "bin", "raw", "dat");

    private final String pattern;

    FileKind(String... extensions) {
        pattern = "(?is).*\\.(" + String.join("|", extensions) + ")";
    }

    /** The format to read. Raw files go by many names, and their size is checked, so any other extension is raw. */
    public static FileKind of(Path path) {
        return named(path).orElse(RAW);
    }

    /** The format to write. */
    static FileKind ofOutput(Path path) {
        return named(path)
                .orElseThrow(() -> InputFile.refusal(
                        path, "the extension names no format. End it with .sgy, .su, .npy or, for raw float32, .f32."));
    }

    public boolean holdsTraces() {
        return this == SEGY || this == SU;
    }

    private static Optional<FileKind> named(Path path) {
        return Arrays.stream(values())
                .filter(kind -> path.toString().matches(kind.pattern))
                .findFirst();
    }
}
