package natgrad.seismic.io;

/** The offsets of the fields in SEG-Y's 400-byte binary header. */
final class BinaryHeader {
    static final int BYTES = 400;
    static final int INTERVAL = 16;
    static final int SAMPLES = 20;
    static final int FORMAT = 24;
    static final int UNITS = 54;
    static final int EXTENDED_SAMPLES = 68;
    static final int EXTENDED_INTERVAL = 72;
    static final int BYTE_ORDER = 96;
    static final int REVISION = 300;
    static final int FIXED_LENGTH = 302;
    static final int EXTENDED_TEXT_HEADERS = 304;
    static final int TRACE_EXTENSIONS = 306;
    static final int TRACES = 312;
    static final int FIRST_TRACE = 320;
    static final int TRAILERS = 328;

    /** Where the header ends in the file. */
    static final int END = TextHeader.BYTES + BYTES;

    /** The value of {@link #UNITS} for feet. */
    static final short FEET = 2;

    private BinaryHeader() {}
}
