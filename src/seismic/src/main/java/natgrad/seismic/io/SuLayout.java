package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the layout of a Seismic Unix file, which has trace headers and float32 samples but no file header. */
final class SuLayout {
    private SuLayout() {}

    static TraceReader read(InputFile file, Overrides overrides) {
        if (file.size() <= TraceHeader.BYTES) {
            throw file.refusal("it ends before its first trace.");
        }
        SampleFormat format = Objects.requireNonNullElse(overrides.format(), SampleFormat.FLOAT32);
        List<TraceLayout> fits = new ArrayList<>();
        int fewestSamples = Integer.MAX_VALUE;
        for (ByteOrder order : overrides.orders()) {
            ByteBuffer header = file.read(0, TraceHeader.BYTES, order);
            int samples = Objects.requireNonNullElse(overrides.samples(), TraceHeader.samples(header, 0));
            fewestSamples = Math.min(fewestSamples, samples);
            int traces = TraceLayout.fit(file, file.size(), TraceHeader.BYTES, samples, format);
            if (traces > 0) {
                fits.add(layout(file, overrides, order, traces, samples));
            }
        }
        Optional<EvenTraces> even = fits.stream()
                .reduce((one, other) -> likelier(file, one, other))
                .map(layout -> new EvenTraces(file, layout, overrides));
        int fewest = fewestSamples;
        return even.filter(traces -> traces.looksEven(file))
                .map(TraceReader.class::cast)
                .or(() -> overrides.orders().stream()
                        .flatMap(order -> UnevenTraces.find(
                                file,
                                file.size(),
                                (traces, longest) -> layout(file, overrides, order, traces, longest),
                                overrides)
                                .stream())
                        .findFirst())
                .or(() -> even)
                .orElseThrow(() -> TraceLayout.misfit(file, file.size(), TraceHeader.BYTES, fewest, format));
    }

    private static TraceLayout layout(InputFile file, Overrides overrides, ByteOrder order, int traces, int samples) {
        return new TraceLayout(
                FileKind.SU,
                order,
                Objects.requireNonNullElse(overrides.format(), SampleFormat.FLOAT32),
                0,
                0,
                0,
                TraceHeader.BYTES,
                traces,
                samples,
                0,
                TraceHeader.microseconds(file.read(0, TraceHeader.BYTES, order)),
                Objects.requireNonNullElse(overrides.units(), LengthUnit.METRES));
    }

    /** Both byte orders fit, as they do with 1028 = 0x0404 samples. Headers hold small numbers, which swapping makes large. */
    private static TraceLayout likelier(InputFile file, TraceLayout one, TraceLayout other) {
        int difference = headerBits(file, one) - headerBits(file, other);
        if (Math.abs(difference) < Short.SIZE) {
            throw file.refusal("its headers make sense in either byte order. Set the byte order to big or little.");
        }
        return difference < 0 ? one : other;
    }

    private static int headerBits(InputFile file, TraceLayout layout) {
        return IntStream.of(0, layout.traces() - 1)
                .mapToObj(trace -> file.read(layout.position(trace), TraceHeader.BYTES, layout.order()))
                .flatMapToInt(Words.COMMON::values)
                .map(value -> Integer.SIZE - Integer.numberOfLeadingZeros(value < 0 ? ~value : value))
                .sum();
    }
}
