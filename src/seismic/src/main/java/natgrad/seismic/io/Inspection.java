package natgrad.seismic.io;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/**
 * What is in a data or model file, from one pass over it. Faults that a job would refuse, such as NaN, are reported.
 *
 * @param facts labels and values, in the order to show them
 * @param text the lines of a SEG-Y textual header that say something
 */
public record Inspection(Map<String, String> facts, List<String> text) {
    private static final List<HeaderField> LENGTHS = List.of(
            HeaderField.SOURCE_X,
            HeaderField.SOURCE_Y,
            HeaderField.SOURCE_ELEVATION,
            HeaderField.SOURCE_DEPTH,
            HeaderField.RECEIVER_X,
            HeaderField.RECEIVER_Y,
            HeaderField.RECEIVER_ELEVATION,
            HeaderField.RECEIVER_DEPTH,
            HeaderField.OFFSET,
            HeaderField.CDP_X,
            HeaderField.CDP_Y);

    /** Reads the whole file. A raw one needs its shape. */
    public static Inspection of(Path path, Overrides overrides, int @Nullable [] shape) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("file", Printable.of(path));
        FileKind kind = FileKind.of(path);
        if (ShotFiles.holdTraces(path)) {
            try (TraceFile file = ShotFiles.open(path, overrides)) {
                describeLayout(file, facts);
                describeHeaders(file, facts);
                describeCube(file, facts);
                var values = new ValueSummary(new int[] {file.traces(), file.samples()});
                Columns.of(file, null, false).forEachBlock(false, values::add);
                values.describe(facts, index -> "trace " + (index[0] + 1) + ", sample " + (index[1] + 1));
                facts.put("zero traces", Long.toString(values.zeroRows()));
                return new Inspection(
                        facts,
                        file.text().stream()
                                .filter(line -> !line.matches("C? *\\d*"))
                                .toList());
            }
        }
        try (Npy.Reader array = ModelFile.openArray(path, shape, overrides)) {

            facts.put("format", (kind == FileKind.NPY ? "NumPy, " : "raw, ") + Choices.spelling(array.format()));
            facts.put("shape", Arrays.toString(array.shape()));
            var values = new ValueSummary(array.shape());
            array.forEachBlock(values::add);
            values.describe(facts, index -> "index " + Arrays.toString(index));
            return new Inspection(facts, List.of());
        }
    }

    private static void describeLayout(TraceFile file, Map<String, String> facts) {
        TraceLayout layout = file.layout();
        facts.put(
                "format",
                String.join(
                        ", ",
                        switch (layout.kind()) {
                            case SU -> "Seismic Unix";
                            case SEG2 -> "SEG-2";
                            default -> "SEG-Y revision " + layout.revision();
                        },
                        layout.order() == ByteOrder.BIG_ENDIAN ? "big-endian" : "little-endian",
                        layout.format() == SampleFormat.IBM ? "IBM float" : Choices.spelling(layout.format())));
        if (layout.extendedTextHeaders() > 0) {
            facts.put("extended text headers", Integer.toString(layout.extendedTextHeaders()));
        }
        if (layout.headerBytes() > TraceHeader.BYTES) {
            facts.put("trace header", layout.headerBytes() + " bytes");
        }
        if (file.paths().size() > 1) {
            facts.put("files", Integer.toString(file.paths().size()));
        }
        facts.put("traces", Integer.toString(file.traces()));
        facts.put(
                "samples",
                range(IntStream.range(0, file.traces())
                        .mapToDouble(file::samples)
                        .summaryStatistics()));
        try {
            facts.put("interval", number(1000 * file.interval()) + " ms");
        } catch (InputException e) {
            facts.put("interval", "unknown. " + e.getMessage());
        }
        if (layout.units() == LengthUnit.FEET) {
            facts.put("units", "feet, shown here in metres");
        }
    }

    private static void describeHeaders(TraceFile file, Map<String, String> facts) {
        Map<HeaderField, DoubleSummaryStatistics> lengths = new EnumMap<>(HeaderField.class);
        var delays = new DoubleSummaryStatistics();
        Set<Double> records = new HashSet<>();
        var dead = new AtomicInteger();
        var angles = new AtomicBoolean();
        file.forEachHeader((header, _) -> {
            LENGTHS.forEach(field -> lengths.computeIfAbsent(field, _ -> new DoubleSummaryStatistics())
                    .accept(header.metres(field)));
            delays.accept(1000 * header.delay());
            records.add(header.value(HeaderField.FIELD_RECORD));
            if (header.dead()) {
                dead.incrementAndGet();
            }
            if (header.geographic()) {
                angles.set(true);
            }
        });
        facts.put("first sample", range(delays) + " ms");
        facts.put("field records", Integer.toString(records.size()));
        facts.put("flagged dead", dead.toString());
        facts.put("components", Component.describe(file.components()));
        if (angles.get()) {
            facts.put("coordinates", "flagged as longitude and latitude, so x and y are not metres");
        }
        lengths.forEach((field, values) -> {
            if (values.getMin() != 0 || values.getMax() != 0) {
                facts.put(field.key().replace('_', ' '), range(values) + " m");
            }
        });
    }

    private static void describeCube(TraceFile file, Map<String, String> facts) {
        try {
            Cube.in(file).ifPresent(cube -> {
                int[] shape = cube.shape();
                facts.put("cube", Arrays.toString(shape) + ", as [inline, crossline, sample]");
                Location first = cube.place(0);
                facts.put("inlines", cube.inlines() + steps(first, cube.place((shape[0] - 1) * shape[1]), shape[0]));
                facts.put("crosslines", cube.crosslines() + steps(first, cube.place(shape[1] - 1), shape[1]));
                facts.put("first corner", number(first.x()) + ", " + number(first.y()) + " m");
            });
        } catch (InputException e) {
            facts.put("cube", "none. " + e.getMessage());
        }
    }

    /** How so many lines follow each other on the map, if the headers tell. */
    private static String steps(Location first, Location last, int lines) {
        double east = last.x() - first.x();
        double north = last.y() - first.y();
        return first.equals(last)
                ? ""
                : String.format(
                        Locale.ROOT,
                        ", %.3f m apart, rising towards the azimuth %.3f",
                        Math.hypot(east, north) / (lines - 1),
                        (Math.toDegrees(Math.atan2(east, north)) + 360) % 360);
    }

    private static String range(DoubleSummaryStatistics values) {
        return number(values.getMin()) + (values.getMin() == values.getMax() ? "" : " to " + number(values.getMax()));
    }

    private static String number(double value) {
        return Math.abs(value) < 1e15
                ? BigDecimal.valueOf(value)
                        .round(new MathContext(10))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(value);
    }
}
