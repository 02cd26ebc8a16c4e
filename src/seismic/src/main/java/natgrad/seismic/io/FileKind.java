package natgrad.seismic.io;

import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The file formats, by extension. SEG-2 is also known by its first bytes, since instruments call it .dat or .seg. */
public enum FileKind {
    SEGY("sgy", "segy", "seg"),
    SU("su"),
    SEG2("sg2", "seg2"),
    NPY("npy"),
    RAW("f32", "bin", "raw", "dat");

    private final String pattern;

    FileKind(String... extensions) {
        pattern = "(?is).*\\.(" + String.join("|", extensions) + ")";
    }

    /** The format to read. Raw files go by many names, and their size is checked, so any other extension is raw. */
    public static FileKind of(Path path) {
        FileKind named = named(path).orElse(RAW);
        return (named == RAW || named == SEGY) && beginsAsSeg2(path) ? SEG2 : named;
    }

    private static boolean beginsAsSeg2(Path path) {
        return Files.isRegularFile(path)
                && Files.isReadable(path)
                && InputFile.reading(
                        path,
                        file -> file.size() >= Integer.BYTES
                                && Seg2Traces.begins(file.read(0, Integer.BYTES, ByteOrder.BIG_ENDIAN)
                                        .array()));
    }

    /** The format to write. */
    static FileKind ofOutput(Path path) {
        return named(path)
                .filter(kind -> kind != SEG2)
                .orElseThrow(
                        () -> InputFile.refusal(
                                path,
                                "the extension names no format that can be written. End it with .sgy, .su, .npy or, for raw float32, .f32."));
    }

    static boolean isSu(Path path) {
        return named(path).equals(Optional.of(SU));
    }

    public boolean holdsTraces() {
        return this == SEGY || this == SU || this == SEG2;
    }

    /** The format of the trace headers that a reader gives out. */
    FileKind headers() {
        return this == SEG2 ? SEGY : this;
    }

    private static Optional<FileKind> named(Path path) {
        return Arrays.stream(values())
                .filter(kind -> path.toString().matches(kind.pattern))
                .findFirst();
    }
}
