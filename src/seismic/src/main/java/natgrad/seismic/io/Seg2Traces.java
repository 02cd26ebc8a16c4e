package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import natgrad.core.InputException;

/**
 * A SEG-2 file (Pullan, Geophysics, 1990), which engineering seismographs write for each shot. A file descriptor points to
 * the traces, and each has a descriptor and then its samples. Descriptors are given out as SEG-Y trace headers, in metres.
 */
final class Seg2Traces implements TraceReader {
    private static final short FILE_ID = 0x3A55;
    private static final short TRACE_ID = 0x4422;

    /** Both kinds of descriptor begin with so many bytes of binary fields. */
    private static final int FIXED = 32;

    private static final int LONGEST_TEXT = 1 << 16;

    /** The format in which four samples share five 16-bit words. */
    private static final int PACKED = 3;

    private static final Map<Integer, SampleFormat> FORMATS = Map.of(
            1,
            SampleFormat.INT16,
            2,
            SampleFormat.INT32,
            PACKED,
            SampleFormat.INT16,
            4,
            SampleFormat.FLOAT32,
            5,
            SampleFormat.FLOAT64);

    private static final Map<String, Double> UNITS =
            Map.of("FEET", LengthUnit.FEET.metres(), "INCHES", 0.0254, "CENTIMETERS", 0.01);

    private static final int DEAD = 2;
    private static final int UPHOLE = 5;
    private static final int TIMING = 7;

    /** A trace's descriptor starts at its position, and its samples follow that. */
    private record Trace(
            long position,
            int descriptorBytes,
            int samples,
            int code,
            SampleFormat format,
            double scale,
            double interval) {
        long words() {
            return code == PACKED ? 5 * Math.ceilDiv(samples, 4L) : samples;
        }
    }

    private final ByteOrder order;
    private final Overrides overrides;
    private final List<String> text;
    private final double metres;
    private final List<Trace> traces;
    private final TraceLayout layout;

    /** Whether a file's first four bytes are SEG-2's mark and revision 1. As a float32 they would be under 1e-37. */
    static boolean begins(byte[] first) {
        return Arrays.equals(first, new byte[] {0x55, 0x3A, 1, 0})
                || Arrays.equals(first, new byte[] {0x3A, 0x55, 0, 1});
    }

    Seg2Traces(InputFile file, Overrides overrides) {
        this.overrides = overrides;
        ByteBuffer fixed = file.read(0, FIXED, ByteOrder.LITTLE_ENDIAN);
        this.order = fixed.getShort(0) == FILE_ID ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        if (fixed.order(order).getShort(0) != FILE_ID) {
            throw file.refusal("it does not begin as SEG-2 does. If it is SEG-Y, end its name with .sgy.");
        }
        int pointerBytes = Short.toUnsignedInt(fixed.getShort(4));
        int count = Short.toUnsignedInt(fixed.getShort(6));
        if (count == 0 || count > pointerBytes / Integer.BYTES) {
            throw file.refusal(
                    "its descriptor counts %,d traces, and has room for %,d.", count, pointerBytes / Integer.BYTES);
        }
        ByteBuffer pointers = file.read(FIXED, pointerBytes, order);
        this.traces = IntStream.range(0, count)
                .mapToObj(trace -> trace(file, trace, Integer.toUnsignedLong(pointers.getInt(Integer.BYTES * trace))))
                .toList();
        Trace first = traces.getFirst();
        int textBytes = Math.clamp(first.position - FIXED - pointerBytes, 0, LONGEST_TEXT);
        Seg2Strings strings = new Seg2Strings(file.read(FIXED + pointerBytes, textBytes, order), 0);
        this.text = strings.lines;
        this.metres = overrides.units() == null
                ? UNITS.getOrDefault(strings.text("UNITS"), 1.0)
                : overrides.units().metres();
        for (int trace = 0; trace < count && overrides.interval() == null; trace++) {
            if (traces.get(trace).interval != first.interval) {
                throw file.refusal(
                        "trace %,d is sampled at %s s but the first at %s s. Resample them alike; if only the header is wrong, set the interval.",
                        trace + 1, traces.get(trace).interval, first.interval);
            }
        }
        double microseconds = Math.max(0, 1e6 * first.interval);
        this.layout = new TraceLayout(
                FileKind.SEG2,
                order,
                first.format,
                1,
                0,
                first.position,
                TraceHeader.BYTES,
                count,
                traces.stream().mapToInt(Trace::samples).max().orElseThrow(),
                NewHeader.whole(microseconds) ? Math.rint(microseconds) : microseconds,
                0,
                LengthUnit.METRES);
    }

    private Trace trace(InputFile file, int index, long position) {
        ByteBuffer fixed = file.read(position, FIXED, order);
        int descriptorBytes = Short.toUnsignedInt(fixed.getShort(2));
        int samples = fixed.getInt(8);
        int code = fixed.get(12);
        SampleFormat format = FORMATS.get(code);
        if (fixed.getShort(0) != TRACE_ID || descriptorBytes < FIXED) {
            throw file.refusal("it is damaged: trace %,d has no descriptor at byte %,d.", index + 1, position + 1);
        }
        if (format == null || samples < 1 || samples > TraceLayout.MAX_SAMPLES) {
            throw file.refusal(
                    "trace %,d has %,d samples of format %d. A trace has 1 to %,d, of a format from 1 to 5.",
                    index + 1, samples, code, TraceLayout.MAX_SAMPLES);
        }
        Seg2Strings strings = new Seg2Strings(file.read(position, descriptorBytes, order), FIXED);
        Trace trace = blaming(file, index, () -> {
            // A factor of zero stands for none.
            double scale = strings.number("DESCALING_FACTOR").orElse(0);
            return new Trace(
                    position,
                    descriptorBytes,
                    samples,
                    code,
                    format,
                    (scale == 0 ? 1 : scale) * (strings.count("POLARITY") == -1 ? -1 : 1),
                    strings.number("SAMPLE_INTERVAL").orElse(0));
        });
        if (position + descriptorBytes + trace.words() * format.bytes() > file.size()) {
            throw file.refusal("it is cut short: it ends within trace %,d.", index + 1);
        }
        return trace;
    }

    private static <T> T blaming(InputFile file, int trace, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InputException e) {
            throw file.refusal("trace %,d: %s", trace + 1, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public TraceLayout layout() {
        return layout;
    }

    @Override
    public int samples(int trace) {
        return traces.get(trace).samples;
    }

    @Override
    public List<String> text(InputFile file) {
        return text;
    }

    @Override
    public TraceHeader header(InputFile file, int index) {
        Trace trace = traces.get(index);
        Seg2Strings strings = new Seg2Strings(file.read(trace.position, trace.descriptorBytes, order), FIXED);
        int channel = strings.count("RECEIVER_STATION_NUMBER", "CHANNEL_NUMBER");
        NewHeader header = blaming(
                file,
                index,
                () -> NewHeader.onTheGround(
                                strings.count("SHOT_SEQUENCE_NUMBER"),
                                channel == 0 ? index + 1 : channel,
                                location(strings.numbers("SOURCE_LOCATION")),
                                location(strings.numbers("RECEIVER_LOCATION")),
                                strings.number("DELAY").orElse(0))
                        .with(HeaderField.SOURCE_STATION, strings.count("SOURCE_STATION_NUMBER"))
                        .with(HeaderField.TRACE_KIND, kind(strings)));
        ByteBuffer bytes = ByteBuffer.allocate(TraceHeader.BYTES);
        header.copyTo(bytes, FileKind.SEGY);
        return new TraceHeader(bytes, layout, overrides.places());
    }

    /** One number is the distance along the line. Two are x and y, and a third is the elevation. */
    private Location location(double[] numbers) {
        double[] all = Arrays.copyOf(numbers, 3);
        return new Location(metres * all[0], metres * all[1], -metres * all[2]);
    }

    /** SEG-Y's trace identification code. */
    private static int kind(Seg2Strings strings) {
        String receiver = strings.text("RECEIVER").split(" ", 2)[0];
        return switch (strings.text("TRACE_TYPE")) {
            case "DEAD" -> DEAD;
            case "UPHOLE" -> UPHOLE;
            case "TEST_DATA" -> TIMING;
            default -> component(receiver.isEmpty() ? strings.text("REGISTRATION_DIRECTION") : receiver).code;
        };
    }

    private static Component component(String name) {
        return switch (name) {
            case "HYDROPHONE" -> Component.PRESSURE;
            case "VERTICAL_GEOPHONE", "Z" -> Component.VERTICAL;
            case "SH_HORIZONTAL_GEOPHONE", "Y" -> Component.CROSSLINE;
            case "SV_HORIZONTAL_GEOPHONE", "X" -> Component.INLINE;
            default -> Component.UNSTATED;
        };
    }

    @Override
    public void read(InputFile file, int first, int count, float[] target, int to, int pitch, boolean finite) {
        for (int index = first; index < first + count; index++, to += pitch) {
            Trace trace = traces.get(index);
            float[] words = file.samples(trace.position + trace.descriptorBytes, trace.words(), trace.format, order);
            for (int i = 0; i < trace.samples; i++) {
                target[to + i] = (float) (trace.scale * (trace.code == PACKED ? unpacked(words, i) : words[i]));
            }
            if (finite) {
                TraceFile.requireFinite(file.path(), index, target, to, trace.samples);
            }
        }
    }

    /** A group's first word holds its four exponents of 4 bits, lowest first. Its mantissas are in one's complement. */
    private static float unpacked(float[] words, int sample) {
        int group = 5 * (sample / 4);
        int exponent = ((int) words[group] >> (4 * (sample % 4))) & 0xF;
        float mantissa = words[group + 1 + sample % 4];
        return Math.scalb(mantissa < 0 ? mantissa + 1 : mantissa, exponent);
    }
}
