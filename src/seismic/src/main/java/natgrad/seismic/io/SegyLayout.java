package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the layout of a SEG-Y file of revision 0 to 2. Writers leave rubbish in fields that their revision lacks, and
 * stale sample counts in those that it has, so a reading is accepted only if its traces fill the file exactly.
 */
final class SegyLayout {
    private static final Pattern END_OF_TEXT = Pattern.compile("(?i)\\(\\( *SEG *: *End *Text *\\)\\)");
    private static final int PAIRWISE_SWAPPED = 0x02010403;

    private final InputFile file;
    private final Overrides overrides;
    private final ByteBuffer binary;
    private final SampleFormat format;
    private final int revision;

    private SegyLayout(InputFile file, Overrides overrides) {
        this.file = file;
        this.overrides = overrides;
        binary = file.read(TextHeader.BYTES, BinaryHeader.BYTES, ByteOrder.BIG_ENDIAN);
        if (binary.getInt(BinaryHeader.BYTE_ORDER) == PAIRWISE_SWAPPED) {
            throw file.refusal("its bytes are swapped in pairs. Export it again as big-endian or little-endian.");
        }
        // Some writers store the two revision bytes as one number, which puts the major revision second.
        int major = binary.get(BinaryHeader.REVISION + (binary.get(BinaryHeader.REVISION) == 0 ? 1 : 0));
        revision = major == 1 || major == 2 ? major : 0;
        List<ByteOrder> plausible = overrides.orders().stream()
                .filter(order -> declaredFormat(binary.order(order)).isPresent())
                .toList();
        binary.order(plausible.isEmpty() ? overrides.orders().getFirst() : plausible.getFirst());
        format = Optional.ofNullable(overrides.format())
                .or(() -> declaredFormat(binary))
                .orElseThrow(() -> file.refusal(
                        "the sample format code at byte 3225 is %d, which names no format that can be read. If this is SEG-Y, set the format and the byte order. If it is Seismic Unix, end its name with .su.",
                        binary.getShort(BinaryHeader.FORMAT)));
    }

    static TraceReader read(InputFile file, Overrides overrides) {
        if (file.size() < BinaryHeader.END) {
            throw file.refusal("it has %,d bytes, fewer than the 3,600 of SEG-Y's file headers.", file.size());
        }
        return new SegyLayout(file, overrides).find();
    }

    private static Optional<SampleFormat> declaredFormat(ByteBuffer binary) {
        return SampleFormat.ofSegy(binary.getShort(BinaryHeader.FORMAT));
    }

    private TraceReader find() {
        int declared = extendedTextHeaders();
        Optional<EvenTraces> even = fit(declared)
                .or(() -> revision == 0 ? fit(0) : Optional.empty())
                .map(layout -> new EvenTraces(file, layout, overrides));
        return even.filter(traces -> traces.looksEven(file))
                .map(TraceReader.class::cast)
                .or(() -> uneven(declared))
                .or(() -> even)
                .orElseThrow(() -> {
                    int samples = Objects.requireNonNullElse(overrides.samples(), declaredSamples());
                    return TraceLayout.misfit(
                            file, end(declared, samples) - start(declared), headerBytes(), samples, format);
                });
    }

    private Optional<TraceReader> uneven(int textHeaders) {
        return start(textHeaders) > file.size() - TraceHeader.BYTES
                ? Optional.empty()
                : UnevenTraces.find(
                        file,
                        end(textHeaders, declaredSamples()),
                        (traces, longest) -> layout(textHeaders, traces, longest),
                        overrides);
    }

    private TraceLayout layout(int textHeaders, int traces, int samples) {
        double extendedInterval = revision == 2 ? binary.getDouble(BinaryHeader.EXTENDED_INTERVAL) : 0;
        boolean extended = extendedInterval > 0 && Double.isFinite(extendedInterval);
        LengthUnit units =
                binary.getShort(BinaryHeader.UNITS) == BinaryHeader.FEET ? LengthUnit.FEET : LengthUnit.METRES;
        return new TraceLayout(
                FileKind.SEGY,
                binary.order(),
                format,
                revision,
                textHeaders,
                start(textHeaders),
                headerBytes(),
                traces,
                samples,
                extended ? extendedInterval : unsigned(BinaryHeader.INTERVAL),
                extended
                        ? 0
                        : TraceHeader.microseconds(file.read(start(textHeaders), TraceHeader.BYTES, binary.order())),
                Objects.requireNonNullElse(overrides.units(), units));
    }

    private Optional<TraceLayout> fit(int textHeaders) {
        long start = start(textHeaders);
        if (start > file.size() - TraceHeader.BYTES) {
            return Optional.empty();
        }
        ByteBuffer first = file.read(start, TraceHeader.BYTES, binary.order());
        int firstSamples = TraceHeader.samples(first, 0);
        List<Integer> counts =
                overrides.samples() == null ? List.of(declaredSamples(), firstSamples) : List.of(overrides.samples());
        List<TraceLayout> fits = new ArrayList<>();
        for (int samples : counts) {
            int traces = TraceLayout.fit(file, end(textHeaders, samples) - start, headerBytes(), samples, format);
            if (traces > 0) {
                fits.add(layout(textHeaders, traces, samples));
            }
        }
        // Where two counts fit, the right one is the least that finds a second header like the first.
        return fits.stream()
                .filter(layout -> layout.traces() > 1
                        && TraceHeader.samples(file.read(layout.position(1), TraceHeader.BYTES, binary.order()), 0)
                                == firstSamples)
                .min(Comparator.comparingInt(TraceLayout::samples))
                .or(() -> fits.stream().findFirst())
                .map(this::requireEveryTrace);
    }

    private TraceLayout requireEveryTrace(TraceLayout layout) {
        if (declaredTraces() > layout.traces()) {
            throw file.refusal(
                    "it is cut short: its header counts %,d traces, but it holds %,d.",
                    declaredTraces(), layout.traces());
        }
        return layout;
    }

    private int extendedTextHeaders() {
        int declared = binary.getShort(BinaryHeader.EXTENDED_TEXT_HEADERS);
        if (declared != -1) {
            return Math.max(declared, 0);
        }
        for (int count = 1; count <= Short.MAX_VALUE && textEnd(count) <= file.size(); count++) {
            if (END_OF_TEXT
                    .matcher(Printable.of(TextHeader.read(file, textEnd(count - 1))))
                    .find()) {
                return count;
            }
        }
        return 0;
    }

    private static long textEnd(int textHeaders) {
        return BinaryHeader.END + (long) textHeaders * TextHeader.BYTES;
    }

    private long start(int textHeaders) {
        return Math.max(textEnd(textHeaders), revision == 2 ? binary.getLong(BinaryHeader.FIRST_TRACE) : 0);
    }

    /** Where the traces end and revision 2's trailers begin. If the trailers are not counted, the traces are. */
    private long end(int textHeaders, int samples) {
        long trailers = revision == 2 ? binary.getInt(BinaryHeader.TRAILERS) : 0;
        if (trailers >= 0) {
            return file.size() - trailers * TextHeader.BYTES;
        }
        double each = headerBytes() + (double) samples * format.bytes();
        return declaredTraces() > 0
                ? Math.min(file.size(), (long) (start(textHeaders) + declaredTraces() * each))
                : file.size();
    }

    private long declaredTraces() {
        return revision == 2 ? binary.getLong(BinaryHeader.TRACES) : 0;
    }

    private int declaredSamples() {
        int extended = revision == 2 ? binary.getInt(BinaryHeader.EXTENDED_SAMPLES) : 0;
        return extended > 0 ? extended : unsigned(BinaryHeader.SAMPLES);
    }

    private int headerBytes() {
        int extensions = revision == 2 ? unsigned(BinaryHeader.TRACE_EXTENSIONS) : 0;
        // The count has 2 bytes in revision 2.1 and 4 in revision 2.0. Files labelled 2.0 come in both forms.
        if (extensions == 0 && revision == 2 && binary.get(BinaryHeader.REVISION + 1) == 0) {
            extensions = unsigned(BinaryHeader.TRACE_EXTENSIONS + 2);
        }
        return TraceHeader.BYTES * (1 + extensions);
    }

    private int unsigned(int offset) {
        return Short.toUnsignedInt(binary.getShort(offset));
    }
}
