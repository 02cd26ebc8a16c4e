package natgrad.seismic.io;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import natgrad.core.InputException;

/**
 * A SEG-Y or Seismic Unix file. It holds no samples, and any number of threads may read any traces. Indexes count from
 * 0; messages count traces and samples from 1, as seismic software does.
 */
public final class TraceFile implements AutoCloseable {
    private static final int BYTES_FOR_A_THREAD = 1 << 24;

    /** A run of headers is mapped, which spares a system call for each. It goes in windows, to keep memory small. */
    private static final int MAPPED_BYTES = 1 << 24;

    private static final int FEWEST_MAPPED = 64;

    /** What one read needs to itself. */
    private record Scratch(ByteBuffer buffer, TraceDecoder decoder) {}

    private final Queue<Scratch> idle = new ConcurrentLinkedQueue<>();
    private final InputFile file;
    private final Overrides overrides;
    private final TraceLayout layout;

    /** Whether the first header gives the true number of samples, so that the others can be held to it. */
    private final boolean headersCountSamples;

    private TraceFile(InputFile file, Overrides overrides) {
        this.file = file;
        this.overrides = overrides;
        layout = FileKind.of(file.path()) == FileKind.SU
                ? SuLayout.read(file, overrides)
                : SegyLayout.read(file, overrides);
        headersCountSamples = overrides.samples() == null
                && TraceHeader.samples(file.read(layout.firstByte(), TraceHeader.BYTES, layout.order()), 0)
                        == samples();
    }

    public static TraceFile open(Path path) {
        return open(path, Overrides.NONE);
    }

    /** Opens a {@code .su} file as Seismic Unix and any other as SEG-Y. */
    public static TraceFile open(Path path, Overrides overrides) {
        return InputFile.open(path, file -> new TraceFile(file, overrides));
    }

    public Path path() {
        return file.path();
    }

    public TraceLayout layout() {
        return layout;
    }

    public int traces() {
        return layout.traces();
    }

    public int samples() {
        return layout.samples();
    }

    /** The sample interval in seconds. It is refused if the headers give none, or two. */
    public double interval() {
        double interval = intervalOrZero();
        if (interval == 0) {
            throw file.refusal("its headers give no sample interval. Set the interval.");
        }
        return interval;
    }

    double intervalOrZero() {
        if (overrides.interval() != null) {
            return overrides.interval();
        }
        double ofFile = layout.fileMicroseconds();
        double ofTrace = layout.traceMicroseconds();
        if (ofFile > 0 && ofTrace > 0 && ofFile != ofTrace) {
            throw file.refusal(
                    "the sample interval is %s ms in the binary header but %s ms in the first trace's. Set the interval.",
                    ofFile / 1000, ofTrace / 1000);
        }
        return Math.max(ofFile, ofTrace) / 1e6;
    }

    /** The lines of the textual header, safe to print. SU has none. */
    public List<String> text() {
        return layout.kind() == FileKind.SU ? List.of() : TextHeader.lines(TextHeader.read(file, 0));
    }

    public TraceHeader header(int trace) {
        ByteBuffer bytes = file.read(layout.position(trace), layout.headerBytes(), layout.order());
        requireLength(bytes, 0, trace);
        return new TraceHeader(bytes, layout, overrides.places());
    }

    void forEachHeader(ObjIntConsumer<TraceHeader> consumer) {
        forEachHeader(0, traces(), consumer);
    }

    /** Passes on consecutive headers with their indexes. A header may be used only until the consumer returns. */
    void forEachHeader(int first, int count, ObjIntConsumer<TraceHeader> consumer) {
        if (count < FEWEST_MAPPED) {
            IntStream.range(first, first + count).forEach(trace -> consumer.accept(header(trace), trace));
            return;
        }
        int stride = layout.traceBytes();
        for (int done = 0; done < count; ) {
            int now = Math.clamp(MAPPED_BYTES / stride, 1, count - done);
            try (Arena arena = Arena.ofConfined()) {
                ByteBuffer window = file.map(layout.position(first + done), now * stride, arena);
                byte[] copy = new byte[layout.headerBytes()];
                ByteBuffer bytes = ByteBuffer.wrap(copy).order(layout.order());
                TraceHeader header = new TraceHeader(bytes, layout, overrides.places());
                for (int at = 0; at < now * stride; at += stride, done++) {
                    window.get(at, copy);
                    requireLength(bytes, 0, first + done);
                    consumer.accept(header, first + done);
                }
            }
        }
    }

    public float[] trace(int trace) {
        return read(trace, 1);
    }

    /** Consecutive traces, as [trace, sample]. */
    public float[] read(int first, int count) {
        float[] values = NdArray.allocate(path(), (long) count * samples());
        read(first, count, values, 0);
        return values;
    }

    /** Reads consecutive traces into {@code target} from index {@code to}. NaN and infinity are refused. */
    public void read(int first, int count, float[] target, int to) {
        read(first, count, target, to, true);
    }

    void read(int first, int count, float[] target, int to, boolean finite) {
        Objects.checkFromIndexSize(first, count, traces());
        Objects.checkFromIndexSize(to, (long) count * samples(), target.length);
        int share = Math.max(1, BYTES_FOR_A_THREAD / layout.traceBytes());
        if (count <= share) {
            decode(first, count, target, to, finite);
            return;
        }
        // The first fault in the file is the one reported, whichever thread meets its own first.
        IntStream.range(0, Math.ceilDiv(count, share))
                .parallel()
                .mapToObj(part -> {
                    int done = part * share;
                    try {
                        decode(first + done, Math.min(share, count - done), target, to + done * samples(), finite);
                        return Optional.<InputException>empty();
                    } catch (InputException e) {
                        return Optional.of(e);
                    }
                })
                .flatMap(Optional::stream)
                .findFirst()
                .ifPresent(fault -> {
                    throw fault;
                });
    }

    private void decode(int first, int count, float[] target, int to, boolean finite) {
        int stride = layout.traceBytes();
        int samples = samples();
        int block = tracesInBlock();
        Scratch scratch = Objects.requireNonNullElseGet(idle.poll(), this::newScratch);
        try {
            ByteBuffer buffer = scratch.buffer();
            for (int done = 0; done < count; ) {
                int now = Math.min(block, count - done);
                file.fill(buffer.clear().limit(now * stride), layout.position(first + done));
                for (int at = 0; at < now * stride; at += stride, to += samples, done++) {
                    requireLength(buffer, at, first + done);
                    if (!scratch.decoder().decode(buffer, at + layout.headerBytes(), target, to) && finite) {
                        requireFinite(path(), first + done, target, to, samples);
                    }
                }
            }
        } finally {
            idle.add(scratch);
        }
    }

    private Scratch newScratch() {
        ByteBuffer buffer = ByteBuffer.allocateDirect(Math.min(traces(), tracesInBlock()) * layout.traceBytes());
        return new Scratch(buffer.order(layout.order()), new TraceDecoder(layout.format(), samples()));
    }

    int tracesInBlock() {
        return Math.max(1, InputFile.BLOCK_BYTES / layout.traceBytes());
    }

    private void requireLength(ByteBuffer buffer, int header, int trace) {
        int samples = TraceHeader.samples(buffer, header);
        if (headersCountSamples && samples != 0 && samples != samples()) {
            throw file.refusal(
                    "trace %,d has %,d samples but the first has %,d. Traces must be of one length; if only the header is wrong, set the samples.",
                    trace + 1, samples, samples());
        }
    }

    /** Refuses a header whose sample interval differs from the first trace's. */
    void requireInterval(TraceHeader header, int trace) {
        double first = layout.traceMicroseconds();
        if (overrides.interval() == null && first > 0 && header.microseconds() > 0 && header.microseconds() != first) {
            throw file.refusal(
                    "trace %,d is sampled at %s ms but the first at %s ms. Resample them alike; if only the header is wrong, set the interval.",
                    trace + 1, header.microseconds() / 1000.0, first / 1000);
        }
    }

    static void requireFinite(Path path, int trace, float[] values, int from, int samples) {
        for (int i = 0; i < samples; i++) {
            if (!Float.isFinite(values[from + i])) {
                throw InputFile.refusal(
                        path,
                        "sample %,d of trace %,d is %s. Check the sample format, or repair the trace.",
                        i + 1,
                        trace + 1,
                        values[from + i]);
            }
        }
    }

    InputFile file() {
        return file;
    }

    @Override
    public void close() {
        file.close();
    }
}
