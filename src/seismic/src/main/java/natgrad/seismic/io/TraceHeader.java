package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Set;

/** One trace's header, read through the file's byte order, scalars, units and the user's overrides. */
public final class TraceHeader {
    static final int BYTES = 240;
    private static final int SAMPLES = 114;
    private static final int INTERVAL = 116;
    private static final int EXTENSION_SAMPLES = BYTES + 136;
    private static final int EXTENSION_INTERVAL = BYTES + 144;

    private static final Set<Integer> POWERS_OF_TEN = Set.of(10, 100, 1000, 10_000);

    private final ByteBuffer bytes;
    private final TraceLayout layout;
    private final Map<HeaderField, HeaderField.Place> places;

    TraceHeader(ByteBuffer bytes, TraceLayout layout, Map<HeaderField, HeaderField.Place> places) {
        this.bytes = bytes;
        this.layout = layout;
        this.places = places;
    }

    /** The integer in the 240-byte header, unscaled. */
    public int stored(HeaderField field) {
        HeaderField.Place place = places.getOrDefault(field, field.standardPlace());
        int at = place.firstByte() - 1;
        // SU keeps its own fields after byte 180.
        if (at < 0 || (layout.kind() == FileKind.SU && at >= 180 && !places.containsKey(field))) {
            return 0;
        }
        return place.width() == 2 ? bytes.getShort(at) : bytes.getInt(at);
    }

    /** The value in the file's units: from revision 2's extension if that gives one, else with its scalar applied. */
    public double value(HeaderField field) {
        if (bytes.limit() > BYTES && field.extensionByte() > 0 && !places.containsKey(field)) {
            int at = BYTES + field.extensionByte() - 1;
            boolean integer = field == HeaderField.FIELD_RECORD || field == HeaderField.CDP;
            double extended = integer ? (double) bytes.getLong(at) : bytes.getDouble(at);
            if (extended != 0) {
                return extended;
            }
        }
        HeaderField scaledBy = field.scalar();
        int scalar = scaledBy == null ? 0 : scalar(scaledBy);
        double stored = stored(field);
        return scalar < 0 ? stored / -scalar : stored * Math.max(scalar, 1);
    }

    /** A coordinate, elevation, depth or offset in metres. */
    public double metres(HeaderField field) {
        return value(field) * layout.units().metres();
    }

    /** The time of the first sample in seconds. */
    public double delay() {
        return value(HeaderField.DELAY) / 1000;
    }

    /** Whether the trace is flagged as dead or as a dummy. */
    public boolean dead() {
        int kind = stored(HeaderField.TRACE_KIND);
        return kind == 2 || kind == 3;
    }

    /** Whether the trace is a time break, a sweep, a gun signature or the like, and not a receiver's record. */
    public boolean auxiliary() {
        int kind = stored(HeaderField.TRACE_KIND);
        return (kind >= 4 && kind <= 10) || (kind >= 18 && kind <= 22);
    }

    /** Integer samples count in units of 2⁻ᴺ, where N is the trace weighting factor. A huge N is rubbish. */
    void weigh(float[] samples, int from, int count) {
        int power = stored(HeaderField.WEIGHTING);
        if (layout.format().isInteger() && power > 0 && power <= Long.SIZE) {
            for (int i = from; i < from + count; i++) {
                samples[i] = Math.scalb(samples[i], -power);
            }
        }
    }

    public Component component() {
        return Component.of(stored(HeaderField.TRACE_KIND));
    }

    /** Whether the coordinates are flagged as longitude and latitude. */
    boolean geographic() {
        int units = stored(HeaderField.COORDINATE_UNITS);
        return units >= 2 && units <= 4;
    }

    private int scalar(HeaderField field) {
        int scalar = stored(field);
        // Revision 0 has no time scalar, and often has rubbish in its place.
        boolean rubbish =
                field == HeaderField.TIME_SCALAR && layout.revision() == 0 && !POWERS_OF_TEN.contains(Math.abs(scalar));
        return rubbish ? 0 : scalar;
    }

    /** Copies this header into one of another format or byte order. Only bytes 1 to 180 mean the same in SEG-Y and SU. */
    void copyTo(ByteBuffer target, FileKind kind) {
        if (kind != layout.kind().headers()) {
            Words.COMMON.copy(bytes, target, 0);
            if (kind == FileKind.SU) {
                NewHeader.putWholeDelay(target, delay());
            }
        } else if (kind == FileKind.SU) {
            Words.SU_TRACE.copy(bytes, target, 0);
        } else {
            target.put(0, bytes, 0, bytes.limit());
            Words.SEGY_TRACE.copy(bytes, target, 0);
            if (bytes.limit() > BYTES) {
                Words.EXTENSION.copy(bytes, target, BYTES);
                // Zero defers to the file's sampling, which may have changed.
                target.putInt(EXTENSION_SAMPLES, 0).putLong(EXTENSION_INTERVAL, 0);
            }
            // The copy is of revision 1 or 2, where rubbish in this field would count.
            if (stored(HeaderField.DELAY) != 0 && scalar(HeaderField.TIME_SCALAR) == 0) {
                NewHeader.put(target, HeaderField.TIME_SCALAR, 0);
            }
        }
    }

    /** The sample interval that this header gives, in microseconds, or 0. */
    int microseconds() {
        return microseconds(bytes);
    }

    static int samples(ByteBuffer buffer, int header) {
        return Short.toUnsignedInt(buffer.getShort(header + SAMPLES));
    }

    static int microseconds(ByteBuffer header) {
        return Short.toUnsignedInt(header.getShort(INTERVAL));
    }

    static void putSampling(ByteBuffer header, short samples, short microseconds) {
        header.putShort(SAMPLES, samples).putShort(INTERVAL, microseconds);
    }
}
