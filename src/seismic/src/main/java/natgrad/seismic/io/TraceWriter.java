package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes float32 traces as SEG-Y or, to a {@code .su} file, as Seismic Unix. Both are big-endian, which SU's stock build reads. SEG-Y is of
 * revision 1 unless the sampling or the headers need revision 2. The file appears at {@link #commit}.
 */
public final class TraceWriter implements AutoCloseable {
    private static final int MAX_SHORT = 65_535;

    private final Path path;
    private final FileKind kind;
    private ByteOrder order = ByteOrder.BIG_ENDIAN;
    private final int samples;
    private final double microseconds;
    private final int headerBytes;
    private final AtomicFile file;
    private int written;

    private TraceWriter(Path path, int samples, double interval, @Nullable TraceFile template, List<String> text) {
        this.path = path;
        this.samples = samples;
        kind = FileKind.isSu(path) ? FileKind.SU : FileKind.SEGY;
        microseconds = NewHeader.whole(interval * 1e6) ? Math.rint(interval * 1e6) : interval * 1e6;
        if (samples < 1 || samples > TraceLayout.MAX_SAMPLES || !(interval >= 0 && Double.isFinite(microseconds))) {
            throw InputFile.refusal(
                    path,
                    "a trace holds 1 to %,d samples at a positive interval, not %,d at %s s.",
                    TraceLayout.MAX_SAMPLES,
                    samples,
                    interval);
        }
        if (kind == FileKind.SU && needsExtendedSampling()) {
            throw InputFile.refusal(
                    path,
                    "Seismic Unix holds up to 65,535 samples, a whole number of microseconds apart and at most 65,535, not %,d samples %s apart. Write SEG-Y instead.",
                    samples,
                    microseconds);
        }
        headerBytes =
                kind == FileKind.SEGY && template != null ? template.layout().headerBytes() : TraceHeader.BYTES;
        file = AtomicFile.create(path);
        try {
            if (kind == FileKind.SEGY) {
                writeFileHeaders(template, text);
            }
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /**
     * Starts a file for {@link NewHeader}s.
     *
     * @param interval in seconds, or 0 if unknown
     * @param text up to 38 lines of 76 characters for the textual header
     */
    public static TraceWriter create(Path path, int samples, double interval, List<String> text) {
        return new TraceWriter(path, samples, interval, null, text);
    }

    /** Starts a file for the headers of {@code template}, with its textual headers, units and sampling. */
    public static TraceWriter like(Path path, TraceFile template) {
        return like(path, template, template.samples(), template.intervalOrZero());
    }

    /** The same, with other sampling. */
    public static TraceWriter like(Path path, TraceFile template, int samples, double interval) {
        return new TraceWriter(
                path,
                samples,
                interval,
                template,
                template.layout().kind() == FileKind.SEG2
                        ? Stream.concat(Stream.of("CONVERTED FROM SEG-2 BY NATGRAD"), template.text().stream())
                                .toList()
                        : List.of("CONVERTED FROM SEISMIC UNIX BY NATGRAD"));
    }

    /** For a build of Seismic Unix without XDR. Call it before the first trace. */
    public TraceWriter littleEndian() {
        if (kind != FileKind.SU || written > 0) {
            throw new IllegalStateException("Only an empty SU file can be made little-endian.");
        }
        order = ByteOrder.LITTLE_ENDIAN;
        return this;
    }

    /** Appends the trace that starts at {@code values[from]}, under a header from the template. */
    public void append(TraceHeader header, float[] values, int from) {
        ByteBuffer bytes = blankHeader();
        header.copyTo(bytes, kind);
        append(bytes, values, from);
    }

    /** Appends the trace that starts at {@code values[from]}. */
    public void append(NewHeader header, float[] values, int from) {
        ByteBuffer bytes = blankHeader();
        header.copyTo(bytes, kind);
        // The two sequence numbers: in the line and in the file.
        append(bytes.putInt(0, written + 1).putInt(4, written + 1), values, from);
    }

    public void commit() {
        file.commit();
    }

    /** Discards the file unless it was committed. */
    @Override
    public void close() {
        file.close();
    }

    private ByteBuffer blankHeader() {
        return ByteBuffer.allocate(headerBytes).order(order);
    }

    private void append(ByteBuffer header, float[] values, int from) {
        TraceFile.requireFinite(path, written, values, from, samples);
        TraceHeader.putSampling(header, narrow(samples), narrow(microseconds));
        file.append(header);
        file.append(values, from, samples, header.order());
        written++;
    }

    private void writeFileHeaders(@Nullable TraceFile template, List<String> text) {
        // Revision 1 takes the two 16-bit fields as signed.
        int revision = needsExtendedSampling()
                        || headerBytes > TraceHeader.BYTES
                        || Math.max(samples, microseconds) > Short.MAX_VALUE
                ? 2
                : 1;
        ByteBuffer binary = ByteBuffer.allocate(BinaryHeader.BYTES).putShort(BinaryHeader.UNITS, (short) 1);
        if (template != null && template.layout().kind() == FileKind.SEGY) {
            int extended = template.layout().extendedTextHeaders();
            Words.BINARY.copy(
                    template.inFirstFile(source -> source.read(
                            TextHeader.BYTES,
                            BinaryHeader.BYTES,
                            template.layout().order())),
                    binary,
                    0);
            copyText(template, 0);
            file.append(describe(
                    binary.putShort(BinaryHeader.EXTENDED_TEXT_HEADERS, (short) extended), revision, template));
            for (long i = 0; i < extended; i++) {
                copyText(template, BinaryHeader.END + i * TextHeader.BYTES);
            }
        } else {
            file.append(TextHeader.encode(text, revision));
            file.append(describe(binary, revision, template));
        }
    }

    private void copyText(TraceFile template, long position) {
        file.append(template.inFirstFile(source -> source.read(position, TextHeader.BYTES, ByteOrder.BIG_ENDIAN))
                .array());
    }

    private ByteBuffer describe(ByteBuffer binary, int revision, @Nullable TraceFile template) {
        if (template != null) {
            binary.putShort(
                    BinaryHeader.UNITS, template.layout().units() == LengthUnit.FEET ? BinaryHeader.FEET : (short) 1);
        }
        if (revision == 2) {
            binary.putInt(BinaryHeader.EXTENDED_SAMPLES, samples)
                    .putDouble(BinaryHeader.EXTENDED_INTERVAL, microseconds)
                    .putInt(BinaryHeader.BYTE_ORDER, 0x01020304)
                    .putInt(BinaryHeader.TRACE_EXTENSIONS, headerBytes / TraceHeader.BYTES - 1);
        }
        return binary.putShort(BinaryHeader.INTERVAL, narrow(microseconds))
                .putShort(BinaryHeader.SAMPLES, narrow(samples))
                .putShort(BinaryHeader.FORMAT, (short) SampleFormat.FLOAT32.segyCode())
                .put(BinaryHeader.REVISION, (byte) revision)
                .putShort(BinaryHeader.FIXED_LENGTH, (short) 1);
    }

    private boolean needsExtendedSampling() {
        return samples > MAX_SHORT || microseconds > MAX_SHORT || microseconds != Math.rint(microseconds);
    }

    /** The nearest unsigned 16-bit number, or 0 for one too large. */
    private static short narrow(double value) {
        return (short) (value > MAX_SHORT ? 0 : Math.round(value));
    }
}
