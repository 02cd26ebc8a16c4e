package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;

/** The widths of the numbers in a header, which are all that a change of byte order needs to know. */
final class Words {
    /** Bytes 1 to 180 of a trace header, which SEG-Y and SU share. */
    static final Words COMMON = new Words("4444444" + "2222" + "44444444" + "22" + "4444" + "2".repeat(46));

    static final Words SEGY_TRACE =
            new Words(COMMON.widths + "44444" + "22" + "4" + "22222" + "42" + "42" + "2" + "44");
    static final Words SU_TRACE = new Words(COMMON.widths + "4".repeat(7) + "2".repeat(16));

    /** Revision 2's first extension of the trace header. */
    static final Words EXTENSION = new Words("8".repeat(17) + "44" + "8" + "422" + "88");

    /** The part of the binary header that every revision has. */
    static final Words BINARY = new Words("444" + "2".repeat(24));

    private final String widths;

    private Words(String widths) {
        this.widths = widths;
    }

    /** Copies the words that start at byte {@code at} between buffers, each in its own byte order. */
    void copy(ByteBuffer source, ByteBuffer target, int at) {
        for (int word = 0; word < widths.length(); word++) {
            int width = widths.charAt(word) - '0';
            switch (width) {
                case 2 -> target.putShort(at, source.getShort(at));
                case 4 -> target.putInt(at, source.getInt(at));
                default -> target.putLong(at, source.getLong(at));
            }
            at += width;
        }
    }

    /** Reads words of 2 and 4 bytes from the buffer's position on. */
    IntStream values(ByteBuffer source) {
        return widths.chars().map(digit -> digit == '2' ? source.getShort() : source.getInt());
    }
}
