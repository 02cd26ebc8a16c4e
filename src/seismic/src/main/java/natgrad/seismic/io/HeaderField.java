package natgrad.seismic.io;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/** The trace-header fields that Natgrad uses. Byte numbers count from 1, as in the SEG-Y standard. */
public enum HeaderField {
    FIELD_RECORD(9, 4, 17),
    CHANNEL(13, 4, 0),
    SOURCE_STATION(17, 4, 0),
    CDP(21, 4, 25),
    TRACE_KIND(29, 2, 0),
    OFFSET(37, 4, 129),
    RECEIVER_ELEVATION(41, 4, 33),
    /** Only revision 2 has a place for it. */
    RECEIVER_DEPTH(0, 4, 41),
    SOURCE_ELEVATION(45, 4, 49),
    SOURCE_DEPTH(49, 4, 57),
    ELEVATION_SCALAR(69, 2, 0),
    COORDINATE_SCALAR(71, 2, 0),
    SOURCE_X(73, 4, 97),
    SOURCE_Y(77, 4, 105),
    RECEIVER_X(81, 4, 113),
    RECEIVER_Y(85, 4, 121),
    COORDINATE_UNITS(89, 2, 0),
    DELAY(109, 2, 0),
    MUTE_END(113, 2, 0),
    WEIGHTING(169, 2, 0),
    CDP_X(181, 4, 161),
    CDP_Y(185, 4, 169),
    INLINE(189, 4, 0),
    CROSSLINE(193, 4, 0),
    TIME_SCALAR(215, 2, 0);

    /** A signed integer of 2 or 4 bytes in the trace header. At byte 0 it is absent, and reads as zero. */
    public record Place(int firstByte, int width) {
        public Place {
            if ((width != 2 && width != 4) || firstByte < 0 || firstByte > TraceHeader.BYTES + 1 - width) {
                throw new InputException(
                        "A header field is 2 or 4 bytes wide and lies within bytes 1 to 240, not %d wide at byte %d.",
                        width, firstByte);
            }
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // A record of two integers.
    private final Place standardPlace;

    private final int extensionByte;

    HeaderField(int firstByte, int width, int extensionByte) {
        standardPlace = new Place(firstByte, width);
        this.extensionByte = extensionByte;
    }

    /** The field that a user means by a name such as {@code source_x}. */
    public static HeaderField named(String name) {
        return Arrays.stream(values())
                .filter(field -> field.key().equalsIgnoreCase(name.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "There is no header field '%s'. The fields are %s.",
                        Printable.of(name),
                        Arrays.stream(values()).map(HeaderField::key).collect(Collectors.joining(", "))));
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    Place standardPlace() {
        return standardPlace;
    }

    /** Where revision 2's first header extension holds an 8-byte value that overrides this one, or 0. */
    int extensionByte() {
        return extensionByte;
    }

    @Nullable
    HeaderField scalar() {
        return switch (this) {
            case RECEIVER_ELEVATION, RECEIVER_DEPTH, SOURCE_ELEVATION, SOURCE_DEPTH -> ELEVATION_SCALAR;
            case SOURCE_X, SOURCE_Y, RECEIVER_X, RECEIVER_Y, CDP_X, CDP_Y -> COORDINATE_SCALAR;
            case DELAY, MUTE_END -> TIME_SCALAR;
            default -> null;
        };
    }
}
