package natgrad.seismic.io;

import java.nio.ByteOrder;
import java.util.Objects;
import natgrad.core.InputException;

/**
 * How a file of traces is laid out. They lie side by side from {@code firstByte}.
 *
 * @param headerBytes 240, or a multiple of it in revision 2
 * @param revision the major revision of SEG-Y; 0 for SU
 * @param samples in the longest trace
 * @param fileMicroseconds the sample interval in the binary header, or 0
 * @param traceMicroseconds the sample interval in the first trace header, or 0
 */
public record TraceLayout(
        FileKind kind,
        ByteOrder order,
        SampleFormat format,
        int revision,
        int extendedTextHeaders,
        long firstByte,
        int headerBytes,
        int traces,
        int samples,
        double fileMicroseconds,
        double traceMicroseconds,
        LengthUnit units) {
    public static final int MAX_SAMPLES = 1 << 24;
    public static final int MAX_TRACES = NdArray.MAX_VALUES;

    public int traceBytes() {
        return headerBytes + samples * format.bytes();
    }

    int tracesInBlock() {
        return Math.max(1, InputFile.BLOCK_BYTES / traceBytes());
    }

    /** If all traces have one length. */
    long position(int trace) {
        return firstByte + (long) Objects.checkIndex(trace, traces) * traceBytes();
    }

    /** The number of traces in {@code bytes}, or 0 if no whole number of them fills it. */
    static int fit(InputFile file, long bytes, int headerBytes, int samples, SampleFormat format) {
        long each = headerBytes + (long) samples * format.bytes();
        if (samples < 1 || bytes <= 0 || bytes % each != 0) {
            return 0;
        }
        if (samples > MAX_SAMPLES || bytes / each > MAX_TRACES) {
            throw file.refusal(
                    "%,d traces of %,d samples are past the limits of %,d and %,d.",
                    bytes / each, samples, MAX_TRACES, MAX_SAMPLES);
        }
        return (int) (bytes / each);
    }

    static InputException misfit(InputFile file, long bytes, int headerBytes, int samples, SampleFormat format) {
        if (bytes <= 0) {
            return file.refusal("it ends before its first trace.");
        }
        if (samples < 1) {
            return file.refusal("the headers give no number of samples. Set the samples of a trace.");
        }
        long each = headerBytes + (long) samples * format.bytes();
        return file.refusal(
                "%,d traces of %,d %s samples leave %,d bytes over. The file is cut short, or a header is wrong and you must set the format or the samples.",
                bytes / each, samples, Choices.spelling(format), bytes % each);
    }
}
