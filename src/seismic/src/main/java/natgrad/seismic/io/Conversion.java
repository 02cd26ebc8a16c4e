package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/**
 * Converts among SEG-Y, SU, {@code .npy} and raw files, and from SEG-2 and folders of shots, a block at a time.
 *
 * @param shape the shape of a raw input
 * @param spacing for an array that becomes a depth model in traces, the metres between nodes: one value, or one an axis
 * @param cube whether a trace file is [inline, crossline, sample], and not [trace, sample]
 * @param littleEndian whether SU output is
 */
public record Conversion(
        Overrides overrides, int @Nullable [] shape, double @Nullable [] spacing, boolean cube, boolean littleEndian) {
    public Conversion(Overrides overrides, int @Nullable [] shape, double @Nullable [] spacing, boolean cube) {
        this(overrides, shape, spacing, cube, false);
    }

    /** The shape that was written, and notes on what the output's format could not keep. */
    public record Result(int[] shape, List<String> notes) {}

    public Result convert(Path input, Path output) {
        boolean fromTraces = ShotFiles.holdTraces(input);
        FileKind to = FileKind.ofOutput(output);
        if (spacing != null && (fromTraces || !to.holdsTraces() || overrides.interval() != null)) {
            throw new InputException(
                    "A spacing is for an array that becomes a depth model in SEG-Y or SU, and replaces the interval.");
        }
        if (littleEndian && to != FileKind.SU) {
            throw new InputException("Only Seismic Unix can be written little-endian. End the output's name with .su.");
        }
        List<String> notes = new ArrayList<>();
        if (fromTraces) {
            try (TraceFile file = ShotFiles.open(input, overrides)) {
                Columns columns = Columns.of(file, shape, cube || (shape != null && shape.length == 3));
                if (to.holdsTraces()) {
                    copyTraces(file, output, notes);
                } else {
                    writeArray(output, columns.shape(), sink -> columns.forEachBlock(true, sink));
                }
                noteRounding(file.layout().format(), notes);
                if (IntStream.range(0, file.traces()).anyMatch(trace -> file.samples(trace) < file.samples())) {
                    notes.add(
                            "The traces differ in length, and the shorter ones now end in zeros. For a job, use the original.");
                }
                return new Result(columns.shape(), notes);
            }
        }
        try (Npy.Reader array = ModelFile.openArray(input, shape, overrides)) {

            if (to.holdsTraces()) {
                writeTraces(input, array, output, notes);
            } else {
                writeArray(output, array.shape(), array::forEachBlock);
            }
            noteRounding(array.format(), notes);
            return new Result(array.shape(), notes);
        }
    }

    private static void writeArray(Path output, int[] shape, Consumer<Consumer<float[]>> blocks) {
        if (FileKind.ofOutput(output) == FileKind.RAW) {
            Raw.write(output, blocks);
            return;
        }
        try (Npy.Writer writer = Npy.create(output, shape)) {
            blocks.accept(writer::append);
        }
    }

    private void copyTraces(TraceFile file, Path output, List<String> notes) {
        try (TraceWriter writer = ordered(TraceWriter.like(output, file))) {
            var trace = new AtomicInteger();
            Columns.of(file, null, false).forEachBlock(true, block -> {
                for (int from = 0; from < block.length; from += file.samples()) {
                    TraceHeader header = file.header(trace.get());
                    file.requireInterval(header, trace.getAndIncrement());
                    writer.append(header, block, from);
                }
            });
            writer.commit();
        }
        if (FileKind.ofOutput(output) != file.layout().kind().headers()) {
            notes.add("Only bytes 1 to 180 of each trace header were kept: SEG-Y and SU differ after them.");
        }
        if (FileKind.isSu(output) && file.layout().units() == LengthUnit.FEET) {
            notes.add("Lengths are still in feet, which SU cannot record. Set the units when you read it.");
        }
    }

    private TraceWriter ordered(TraceWriter writer) {
        return littleEndian ? writer.littleEndian() : writer;
    }

    private void writeTraces(Path input, Npy.Reader array, Path output, List<String> notes) {
        int[] sizes = array.shape();
        int samples = sizes.length == 0 ? 1 : sizes[sizes.length - 1];
        long traces = NdArray.count(sizes) / samples;
        if (traces > TraceLayout.MAX_TRACES) {
            throw InputFile.refusal(input, "%,d traces are past the limit of %,d.", traces, TraceLayout.MAX_TRACES);
        }
        IntFunction<NewHeader> headers = headers(sizes);
        double interval = Objects.requireNonNullElse(overrides.interval(), 0.0);
        try (TraceWriter writer = ordered(
                spacing == null
                        ? TraceWriter.create(
                                output,
                                samples,
                                interval,
                                List.of("CONVERTED BY NATGRAD FROM AN ARRAY OF SHAPE " + Arrays.toString(sizes)))
                        : ModelFile.createColumns(output, sizes, spacing[spacing.length - 1]))) {
            for (int trace = 0; trace < traces; trace++) {
                float[] values = array.values((long) trace * samples, samples);
                TraceFile.requireFinite(input, trace, values, 0, samples);
                writer.append(headers.apply(trace), values, 0);
            }
            writer.commit();
        }
        if (spacing == null && interval == 0) {
            notes.add("The traces have no sample interval. Give an interval for data, or a spacing for a model.");
        }
    }

    private IntFunction<NewHeader> headers(int[] sizes) {
        if (spacing == null) {
            int channels = sizes.length < 2 ? 1 : sizes[sizes.length - 2];
            return trace -> NewHeader.numbered(trace / channels + 1, trace % channels + 1);
        }
        if (spacing.length != 1 && spacing.length != sizes.length) {
            throw new InputException(
                    "Give one spacing, or one for each of the %d axes, not %d.", sizes.length, spacing.length);
        }
        List<Axis> axes = new ArrayList<>();
        for (int axis = 0; axis < sizes.length; axis++) {
            axes.add(new Axis(sizes[axis], spacing[axis % spacing.length]));
        }
        IntFunction<Location> columns = ModelFile.columns(axes);
        return trace -> NewHeader.column(sizes, trace, columns.apply(trace));
    }

    private static void noteRounding(SampleFormat format, List<String> notes) {
        if (format.bytes() >= Float.BYTES && format != SampleFormat.FLOAT32 && format != SampleFormat.IBM) {
            notes.add("The " + Choices.spelling(format) + " values were rounded to float32.");
        }
    }
}
