package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One of the files behind a {@link TraceFile}.
 *
 * @param first the header of its first trace, by which files are put in order
 */
record ShotFile(Path path, TraceReader reader, TraceHeader first) {
    private static final Pattern NUMBER = Pattern.compile("\\d+");

    /** Added to a count of digits, so that every count is written with three. */
    private static final int HUNDRED = 100;

    static ShotFile of(InputFile file, Overrides overrides) {
        TraceReader reader = switch (FileKind.of(file.path())) {
            case SU -> SuLayout.read(file, overrides);
            case SEG2 -> new Seg2Traces(file, overrides);
            default -> SegyLayout.read(file, overrides);
        };
        return new ShotFile(file.path(), reader, reader.header(file, 0));
    }

    TraceLayout layout() {
        return reader.layout();
    }

    static Comparator<ShotFile> comparator(ShotFiles.Order order) {
        return switch (order) {
            case GIVEN -> (_, _) -> 0;
            case RECORDS -> by(HeaderField.FIELD_RECORD).thenComparing(ShotFile::naturalName);
            case RECORDS_AND_SOURCES ->
                by(HeaderField.FIELD_RECORD)
                        .thenComparing(by(HeaderField.SOURCE_X))
                        .thenComparing(by(HeaderField.SOURCE_Y))
                        .thenComparing(ShotFile::naturalName);
        };
    }

    private static Comparator<ShotFile> by(HeaderField field) {
        return Comparator.comparingDouble(file -> file.first.value(field));
    }

    /** With each number after its count of digits, so that shot9 sorts before Shot10. */
    private String naturalName() {
        return NUMBER.matcher(path.toString().toLowerCase(Locale.ROOT)).replaceAll(number -> {
            String digits = number.group().replaceFirst("^0+", "");
            return Integer.toString(HUNDRED + digits.length()) + digits;
        });
    }

    /** In seconds. It is refused if the headers give two. */
    double intervalOrZero(Overrides overrides) {
        if (overrides.interval() != null) {
            return overrides.interval();
        }
        double ofFile = layout().fileMicroseconds();
        double ofTrace = layout().traceMicroseconds();
        if (ofFile > 0 && ofTrace > 0 && ofFile != ofTrace) {
            throw InputFile.refusal(
                    path,
                    "the sample interval is %s ms in the binary header but %s ms in the first trace's. Set the interval.",
                    ofFile / 1000,
                    ofTrace / 1000);
        }
        return Math.max(ofFile, ofTrace) / 1e6;
    }

    /** Refuses a file whose traces could not stand in one file with another's. */
    void requireLike(ShotFile other, Overrides overrides) {
        if (path.equals(other.path)) {
            return;
        }
        if (!form().equals(other.form())) {
            throw InputFile.refusal(
                    path,
                    "its format, its unit of length or the size of its trace headers differs from that of %s. Convert them alike.",
                    other.path);
        }
        if (intervalOrZero(overrides) != other.intervalOrZero(overrides)) {
            throw InputFile.refusal(
                    path,
                    "it is sampled at %s ms, but %s at %s ms. Resample them alike, or leave one out.",
                    (float) (1000 * intervalOrZero(overrides)),
                    other.path,
                    (float) (1000 * other.intervalOrZero(overrides)));
        }
    }

    private List<Object> form() {
        return List.of(layout().kind(), layout().units(), layout().headerBytes());
    }
}
