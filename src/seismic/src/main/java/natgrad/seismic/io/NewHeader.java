package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.util.Map;
import natgrad.core.InputException;

/** The header of a trace that comes from no file. Lengths are metres, and depths are stored as the standard says. */
public final class NewHeader {
    private static final int[] DIVISORS = {1, 10, 100, 1000, 10_000};
    private static final int CENTIMETRES = 100;

    private final ByteBuffer bytes = ByteBuffer.allocate(TraceHeader.BYTES);

    private NewHeader(int record, int channel) {
        put(bytes, HeaderField.FIELD_RECORD, record);
        put(bytes, HeaderField.CHANNEL, channel);
        put(bytes, HeaderField.TRACE_KIND, 1);
    }

    /** A header with no positions. Records and channels count from 1. */
    static NewHeader numbered(int record, int channel) {
        return new NewHeader(record, channel);
    }

    /** A recorded trace, whose first sample lies {@code delay} seconds after the shot. */
    public static NewHeader recorded(int record, int channel, Location source, Location receiver, double delay) {
        return new NewHeader(record, channel).located(source, receiver, delay, HeaderField.SOURCE_DEPTH, source.z());
    }

    /** The same for a source that is not buried, so that its z is the ground's. */
    static NewHeader onTheGround(int record, int channel, Location source, Location receiver, double delay) {
        return new NewHeader(record, channel)
                .located(source, receiver, delay, HeaderField.SOURCE_ELEVATION, -source.z());
    }

    NewHeader with(HeaderField field, int value) {
        put(bytes, field, value);
        return this;
    }

    private NewHeader located(
            Location source, Location receiver, double delay, HeaderField sourceField, double sourceValue) {
        putEnds(source, receiver);
        putScaled(
                HeaderField.ELEVATION_SCALAR,
                Map.of(sourceField, sourceValue, HeaderField.RECEIVER_ELEVATION, -receiver.z()));
        double offset = Math.hypot(receiver.x() - source.x(), receiver.y() - source.y());
        put(bytes, HeaderField.OFFSET, Math.copySign(offset, receiver.x() - source.x()));
        putDelay(1000 * delay);
        return this;
    }

    /**
     * A column of a model of this shape, whose first node lies at {@code top}. A metre is stored as a millisecond. A cube's
     * inline and crossline numbers are also its records and channels, which SU keeps.
     */
    static NewHeader column(int[] shape, int column, Location top) {
        boolean cube = shape.length == 3;
        int inline = cube ? column / shape[1] + 1 : 1;
        int crossline = cube ? column % shape[1] + 1 : column + 1;
        var header = new NewHeader(inline, crossline);
        if (cube) {
            put(header.bytes, HeaderField.INLINE, inline);
            put(header.bytes, HeaderField.CROSSLINE, crossline);
        }
        put(header.bytes, HeaderField.CDP, column + 1);
        header.putEnds(top, top);
        header.putDelay(top.z());
        return header;
    }

    void copyTo(ByteBuffer target, FileKind kind) {
        if (kind == FileKind.SU) {
            Words.COMMON.copy(bytes, target, 0);
            int scalar = bytes.getShort(offset(HeaderField.TIME_SCALAR));
            putWholeDelay(target, bytes.getShort(offset(HeaderField.DELAY)) / 1000.0 / Math.max(1, -scalar));
        } else {
            Words.SEGY_TRACE.copy(bytes, target, 0);
        }
    }

    private void putEnds(Location source, Location receiver) {
        put(bytes, HeaderField.COORDINATE_UNITS, 1);
        putScaled(
                HeaderField.COORDINATE_SCALAR,
                Map.of(
                        HeaderField.SOURCE_X,
                        source.x(),
                        HeaderField.SOURCE_Y,
                        source.y(),
                        HeaderField.RECEIVER_X,
                        receiver.x(),
                        HeaderField.RECEIVER_Y,
                        receiver.y(),
                        HeaderField.CDP_X,
                        (source.x() + receiver.x()) / 2,
                        HeaderField.CDP_Y,
                        (source.y() + receiver.y()) / 2));
    }

    private void putDelay(double milliseconds) {
        if (whole(milliseconds)) {
            put(bytes, HeaderField.DELAY, milliseconds);
            return;
        }
        int divisor = 10_000;
        while (divisor > 1 && Math.abs(milliseconds) * divisor > Short.MAX_VALUE) {
            divisor /= 10;
        }
        put(bytes, HeaderField.DELAY, milliseconds * divisor);
        put(bytes, HeaderField.TIME_SCALAR, -divisor);
    }

    /** Stores centimetres, finer units where the values need them, and coarser ones where those do not fit. */
    private void putScaled(HeaderField scalar, Map<HeaderField, Double> values) {
        int chosen = DIVISORS[0];
        for (int divisor : DIVISORS) {
            if (values.values().stream().allMatch(value -> Math.abs(value) * divisor < Integer.MAX_VALUE)) {
                chosen = divisor;
            }
            if (divisor >= CENTIMETRES && values.values().stream().allMatch(value -> whole(value * divisor))) {
                break;
            }
        }
        put(bytes, scalar, -chosen);
        for (var entry : values.entrySet()) {
            put(bytes, entry.getKey(), entry.getValue() * chosen);
        }
    }

    static void putWholeDelay(ByteBuffer header, double seconds) {
        if (!whole(1000 * seconds)) {
            throw new InputException(
                    "Seismic Unix holds delays in whole milliseconds, not %s ms. Write SEG-Y instead.", 1000 * seconds);
        }
        put(header, HeaderField.DELAY, 1000 * seconds);
    }

    static void put(ByteBuffer header, HeaderField field, double value) {
        boolean narrow = field.standardPlace().width() == 2;
        if (!(Math.abs(value) <= (narrow ? Short.MAX_VALUE : Integer.MAX_VALUE))) {
            throw new InputException("The header field %s cannot hold %s.", field.key(), value);
        }
        if (narrow) {
            header.putShort(offset(field), (short) Math.round(value));
        } else {
            header.putInt(offset(field), (int) Math.round(value));
        }
    }

    /** Whether a number is an integer but for rounding. */
    static boolean whole(double value) {
        return Math.abs(value - Math.rint(value)) <= 1e-12 * Math.abs(value);
    }

    private static int offset(HeaderField field) {
        return field.standardPlace().firstByte() - 1;
    }
}
