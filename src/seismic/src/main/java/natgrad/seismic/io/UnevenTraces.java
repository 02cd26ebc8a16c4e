package natgrad.seismic.io;

import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** SEG-Y or SU traces of several lengths. Each header gives its trace's length, and with it where the next one lies. */
final class UnevenTraces implements TraceReader {
    /** Makes the layout, once the traces have been counted. */
    interface Layouts {
        TraceLayout of(int traces, int longest);
    }

    private final Overrides overrides;
    private final TraceLayout layout;

    /** Of each trace's header, and last of the end. */
    private final long[] positions;

    private UnevenTraces(long[] positions, TraceLayout layout, Overrides overrides) {
        this.positions = positions;
        this.layout = layout;
        this.overrides = overrides;
    }

    /** Nothing unless the lengths in the headers differ, and lead exactly to the end. */
    static Optional<TraceReader> find(InputFile file, long end, Layouts layouts, Overrides overrides) {
        TraceLayout any = layouts.of(1, 1);
        LongStream.Builder positions = LongStream.builder();
        IntStream.Builder lengths = IntStream.builder();
        long at = any.firstByte();
        while (overrides.samples() == null && at <= Math.min(end, file.size()) - any.headerBytes()) {
            int samples = TraceHeader.samples(file.read(at, TraceHeader.BYTES, any.order()), 0);
            if (samples == 0) {
                break;
            }
            positions.add(at);
            lengths.add(samples);
            at += any.headerBytes() + (long) samples * any.format().bytes();
        }
        var samples = lengths.build().summaryStatistics();
        if (at != end || samples.getMin() >= samples.getMax() || samples.getCount() > TraceLayout.MAX_TRACES) {
            return Optional.empty();
        }
        return Optional.of(new UnevenTraces(
                positions.add(end).build().toArray(),
                layouts.of((int) samples.getCount(), samples.getMax()),
                overrides));
    }

    @Override
    public TraceLayout layout() {
        return layout;
    }

    @Override
    public int samples(int trace) {
        return (int) (positions[trace + 1] - positions[trace] - layout.headerBytes())
                / layout.format().bytes();
    }

    @Override
    public TraceHeader header(InputFile file, int trace) {
        return new TraceHeader(
                file.read(positions[trace], layout.headerBytes(), layout.order()), layout, overrides.places());
    }

    @Override
    public void read(InputFile file, int first, int count, float[] target, int to, int pitch, boolean finite) {
        for (int trace = first; trace < first + count; trace++, to += pitch) {
            float[] values = file.samples(
                    positions[trace] + layout.headerBytes(), samples(trace), layout.format(), layout.order());
            if (finite) {
                TraceFile.requireFinite(file.path(), trace, values, 0, values.length);
            }
            header(file, trace).weigh(values, 0, values.length);
            System.arraycopy(values, 0, target, to, values.length);
        }
    }
}
