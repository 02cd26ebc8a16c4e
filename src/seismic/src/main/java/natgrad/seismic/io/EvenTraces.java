package natgrad.seismic.io;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import natgrad.core.InputException;

/** SEG-Y or SU traces of one length, as nearly all large files have. They are read in blocks, and by several threads. */
final class EvenTraces implements TraceReader {
    private static final int BYTES_FOR_A_THREAD = 1 << 24;

    /** A run of headers is mapped, which spares a system call for each. It goes in windows, to keep memory small. */
    private static final int MAPPED_BYTES = 1 << 24;

    private static final int FEWEST_MAPPED = 64;

    /** What one read needs to itself. */
    private record Scratch(ByteBuffer buffer, TraceDecoder decoder) {}

    private static final int PROBED_TRACES = 16;

    /** Shared by all files, so that a folder of them holds no more buffers than one does. */
    private static final Queue<Scratch> IDLE = new ConcurrentLinkedQueue<>();

    private final TraceLayout layout;
    private final Overrides overrides;

    /** Whether the first header gives the true number of samples, so that the others can be held to it. */
    private final boolean headersCountSamples;

    EvenTraces(InputFile file, TraceLayout layout, Overrides overrides) {
        this.layout = layout;
        this.overrides = overrides;
        this.headersCountSamples = overrides.samples() == null && statedSamples(file, 0) == layout.samples();
    }

    private int statedSamples(InputFile file, int trace) {
        return TraceHeader.samples(file.read(layout.position(trace), TraceHeader.BYTES, layout.order()), 0);
    }

    /** Traces of several lengths may fill a file as equal ones would. Their headers then lie elsewhere. */
    boolean looksEven(InputFile file) {
        return IntStream.rangeClosed(0, PROBED_TRACES)
                .allMatch(probe -> statedSamples(file, (int) ((layout.traces() - 1L) * probe / PROBED_TRACES))
                        == layout.samples());
    }

    @Override
    public TraceLayout layout() {
        return layout;
    }

    @Override
    public int samples(int trace) {
        return layout.samples();
    }

    @Override
    public TraceHeader header(InputFile file, int trace) {
        ByteBuffer bytes = file.read(layout.position(trace), layout.headerBytes(), layout.order());
        requireLength(file, bytes, 0, trace);
        return new TraceHeader(bytes, layout, overrides.places());
    }

    @Override
    public void forEachHeader(InputFile file, int first, int count, ObjIntConsumer<TraceHeader> consumer) {
        if (count < FEWEST_MAPPED) {
            TraceReader.super.forEachHeader(file, first, count, consumer);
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
                    requireLength(file, bytes, 0, first + done);
                    consumer.accept(header, first + done);
                }
            }
        }
    }

    @Override
    public void read(InputFile file, int first, int count, float[] target, int to, int pitch, boolean finite) {
        int share = Math.max(1, BYTES_FOR_A_THREAD / layout.traceBytes());
        if (count <= share) {
            decode(file, first, count, target, to, pitch, finite);
            return;
        }
        // The first fault in the file is the one reported, whichever thread meets its own first.
        IntStream.range(0, Math.ceilDiv(count, share))
                .parallel()
                .mapToObj(part -> {
                    int done = part * share;
                    try {
                        decode(
                                file,
                                first + done,
                                Math.min(share, count - done),
                                target,
                                to + done * pitch,
                                pitch,
                                finite);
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

    private void decode(InputFile file, int first, int count, float[] target, int to, int pitch, boolean finite) {
        int stride = layout.traceBytes();
        int block = layout.tracesInBlock();
        Scratch scratch = scratch();
        try {
            ByteBuffer buffer = scratch.buffer().order(layout.order());
            for (int done = 0; done < count; ) {
                int now = Math.min(block, count - done);
                file.fill(buffer.clear().limit(now * stride), layout.position(first + done));
                for (int at = 0; at < now * stride; at += stride, to += pitch, done++) {
                    requireLength(file, buffer, at, first + done);
                    if (!scratch.decoder().decode(buffer, at + layout.headerBytes(), target, to) && finite) {
                        TraceFile.requireFinite(file.path(), first + done, target, to, layout.samples());
                    }
                    if (layout.format().isInteger()) {
                        new TraceHeader(
                                        buffer.slice(at, TraceHeader.BYTES).order(layout.order()),
                                        layout,
                                        overrides.places())
                                .weigh(target, to, layout.samples());
                    }
                }
            }
        } finally {
            IDLE.add(scratch);
        }
    }

    private Scratch scratch() {
        Scratch idle = IDLE.poll();
        int bytes = layout.tracesInBlock() * layout.traceBytes();
        return new Scratch(
                idle != null && idle.buffer().capacity() >= bytes ? idle.buffer() : ByteBuffer.allocateDirect(bytes),
                idle != null && idle.decoder().decodes(layout.format(), layout.samples())
                        ? idle.decoder()
                        : new TraceDecoder(layout.format(), layout.samples()));
    }

    private void requireLength(InputFile file, ByteBuffer buffer, int header, int trace) {
        int samples = TraceHeader.samples(buffer, header);
        if (headersCountSamples && samples != 0 && samples != layout.samples()) {
            throw file.refusal(
                    "trace %,d has %,d samples but the first has %,d, and traces of those lengths do not fill the file. If only the header is wrong, set the samples.",
                    trace + 1, samples, layout.samples());
        }
    }
}
