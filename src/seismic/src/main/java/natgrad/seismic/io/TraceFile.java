package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/**
 * The traces of a SEG-Y, Seismic Unix or SEG-2 file, or of several files one after another. It holds no samples, and any
 * number of threads may read any traces. Traces shorter than the longest read as if they ended in zeros. Indexes count
 * from 0; messages count traces and samples from 1, as seismic software does.
 */
public final class TraceFile implements AutoCloseable {
    private final List<ShotFile> parts;
    private final Overrides overrides;

    /** The index of each file's first trace, and last the number of traces. */
    private final int[] starts;

    private final int samples;

    /** A single file stays open. One of several is opened for each read, since there may be thousands. */
    private final @Nullable InputFile kept;

    private TraceFile(List<ShotFile> parts, Overrides overrides, @Nullable InputFile kept) {
        this.parts = parts;
        this.overrides = overrides;
        this.kept = kept;
        this.starts = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            ShotFile file = parts.get(part);
            file.requireLike(parts.getFirst(), overrides);
            if (file.layout().traces() > TraceLayout.MAX_TRACES - starts[part]) {
                throw InputFile.refusal(
                        file.path(), "it takes the files past the limit of %,d traces.", TraceLayout.MAX_TRACES);
            }
            starts[part + 1] = starts[part] + file.layout().traces();
        }
        this.samples =
                parts.stream().mapToInt(part -> part.layout().samples()).max().orElseThrow();
    }

    public static TraceFile open(Path path) {
        return open(path, Overrides.NONE);
    }

    /** Opens a {@code .su} file as Seismic Unix, one that begins as SEG-2 does as that, and any other as SEG-Y. */
    public static TraceFile open(Path path, Overrides overrides) {
        return InputFile.open(path, file -> new TraceFile(List.of(ShotFile.of(file, overrides)), overrides, file));
    }

    /** Opens files of one format and sample interval as one. */
    public static TraceFile open(List<Path> paths, Overrides overrides, ShotFiles.Order order) {
        if (paths.size() == 1) {
            return open(paths.getFirst(), overrides);
        }
        return new TraceFile(
                paths.stream()
                        .map(path -> InputFile.reading(path, file -> ShotFile.of(file, overrides)))
                        .sorted(ShotFile.comparator(order))
                        .toList(),
                overrides,
                null);
    }

    /** The first file. */
    public Path path() {
        return parts.getFirst().path();
    }

    /** All the files, in the order of their traces. */
    public List<Path> paths() {
        return parts.stream().map(ShotFile::path).toList();
    }

    /** The first file's. */
    public TraceLayout layout() {
        return parts.getFirst().layout();
    }

    public int traces() {
        return starts[parts.size()];
    }

    /** Of the longest trace. */
    public int samples() {
        return samples;
    }

    /** How many samples a trace really has. */
    public int samples(int trace) {
        int part = partOf(trace);
        return parts.get(part).reader().samples(trace - starts[part]);
    }

    /** The sample interval in seconds. It is refused if the headers give none, or two. */
    public double interval() {
        double interval = intervalOrZero();
        if (interval == 0) {
            throw refusal("its headers give no sample interval. Set the interval.");
        }
        return interval;
    }

    double intervalOrZero() {
        return parts.getFirst().intervalOrZero(overrides);
    }

    /** The lines of the first file's textual header, safe to print. SU has none. */
    public List<String> text() {
        return inFirstFile(parts.getFirst().reader()::text);
    }

    public TraceHeader header(int trace) {
        int part = partOf(trace);
        return in(part, file -> parts.get(part).reader().header(file, trace - starts[part]));
    }

    /** How many traces record each component. Dead and auxiliary traces record none. */
    public Map<Component, Integer> components() {
        Map<Component, Integer> counts = new EnumMap<>(Component.class);
        forEachHeader((header, _) -> {
            if (!header.dead() && !header.auxiliary()) {
                counts.merge(header.component(), 1, Integer::sum);
            }
        });
        return counts;
    }

    /** Passes on every header with its index. A header may be used only until the consumer returns. */
    public void forEachHeader(ObjIntConsumer<TraceHeader> consumer) {
        forEachHeader(0, traces(), consumer);
    }

    void forEachHeader(int first, int count, ObjIntConsumer<TraceHeader> consumer) {
        forEachPiece(
                first,
                count,
                (reader, file, start, from, length) -> reader.forEachHeader(
                        file, from, length, (header, trace) -> consumer.accept(header, start + trace)));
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
        Objects.checkFromIndexSize(to, (long) count * samples, target.length);
        forEachPiece(first, count, (reader, file, start, from, length) -> {
            int at = to + (start + from - first) * samples;
            reader.read(file, from, length, target, at, samples, finite);
            for (int trace = from; trace < from + length; trace++, at += samples) {
                Arrays.fill(target, at + reader.samples(trace), at + samples, 0);
            }
        });
    }

    /** Work on so many traces of one file, from an index in it. Its first trace has the index {@code start} among all. */
    private interface Piece {
        void accept(TraceReader reader, InputFile file, int start, int from, int length);
    }

    private void forEachPiece(int first, int count, Piece piece) {
        Objects.checkFromIndexSize(first, count, traces());
        for (int next = first; next < first + count; ) {
            int part = partOf(next);
            int from = next - starts[part];
            int length = Math.min(starts[part + 1], first + count) - next;
            next += in(part, file -> {
                piece.accept(parts.get(part).reader(), file, starts[part], from, length);
                return length;
            });
        }
    }

    private int partOf(int trace) {
        int found = Arrays.binarySearch(starts, Objects.checkIndex(trace, traces()));
        return found >= 0 ? found : -found - 2;
    }

    private <T> T in(int part, Function<InputFile, T> work) {
        return kept != null
                ? work.apply(kept)
                : InputFile.reading(parts.get(part).path(), work);
    }

    <T> T inFirstFile(Function<InputFile, T> work) {
        return in(0, work);
    }

    int tracesInBlock() {
        return Math.max(1, InputFile.BLOCK_BYTES / (TraceHeader.BYTES + Float.BYTES * samples));
    }

    /** Refuses a header whose sample interval differs from the first trace's. */
    void requireInterval(TraceHeader header, int trace) {
        double first = layout().traceMicroseconds();
        if (overrides.interval() == null && first > 0 && header.microseconds() > 0 && header.microseconds() != first) {
            throw refusal(
                    trace,
                    " is sampled at %s ms but the first at %s ms. Resample them alike; if only the header is wrong, set the interval.",
                    header.microseconds() / 1000.0,
                    first / 1000);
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

    /** A refusal of all the traces, which names the first file. */
    @SuppressWarnings("AnnotateFormatMethod")
    InputException refusal(String format, Object... arguments) {
        return InputFile.refusal(path(), format, arguments);
    }

    /** A refusal that names a trace's own file, and begins with its number there. */
    @SuppressWarnings("AnnotateFormatMethod")
    InputException refusal(int trace, String format, Object... arguments) {
        int part = partOf(trace);
        return InputFile.refusal(
                parts.get(part).path(),
                "trace %,d%s",
                trace - starts[part] + 1,
                String.format(Locale.ROOT, format, arguments));
    }

    @Override
    public void close() {
        if (kept != null) {
            kept.close();
        }
    }
}
