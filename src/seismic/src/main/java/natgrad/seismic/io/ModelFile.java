package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import natgrad.core.Axis;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/** Gridded models, in the format that the file's extension names. In SEG-Y and SU a trace is a column of the model. */
public final class ModelFile {
    private ModelFile() {}

    public static NdArray read(Path path, int @Nullable [] shape) {
        return read(path, shape, Overrides.NONE);
    }

    /**
     * Reads a model. A raw file needs the shape. A trace file is [trace, sample] unless the shape splits its traces over
     * several axes. Any other shape that differs from the file's own is refused.
     */
    public static NdArray read(Path path, int @Nullable [] shape, Overrides overrides) {
        NdArray model = switch (FileKind.of(path)) {
            case NPY, RAW -> {
                try (Npy.Reader array = openArray(path, shape, overrides)) {
                    yield array.readAll();
                }
            }
            case SEGY, SU -> {
                try (TraceFile file = TraceFile.open(path, overrides)) {
                    int[] stored = {file.traces(), file.samples()};
                    yield new NdArray(
                            shape != null && sameColumns(shape, file) ? shape.clone() : stored,
                            file.read(0, file.traces()));
                }
            }
        };
        requireShape(path, model.shape(), shape);
        return model;
    }

    /** Writes a model of [x, z] or [x, y, z], whose axes are in metres. */
    public static void write(Path path, NdArray model, List<Axis> axes) {
        requireShape(path, model.shape(), axes.stream().mapToInt(Axis::size).toArray());
        write(path, model, axes.getLast().spacing(), columns(axes));
    }

    /**
     * Writes a model whose last axis is depth. Trace files store a metre of depth as a millisecond.
     *
     * @param columns the position of each column's first node, in a survey's coordinates for example
     */
    public static void write(Path path, NdArray model, double depthSpacing, IntFunction<Location> columns) {
        switch (FileKind.ofOutput(path)) {
            case NPY -> Npy.write(path, model);
            case RAW -> Raw.write(path, model);
            case SEGY, SU -> {
                int depths = model.shape()[model.shape().length - 1];
                try (TraceWriter writer = createColumns(path, depths, depthSpacing)) {
                    for (int column = 0; column < model.values().length / depths; column++) {
                        writer.append(
                                NewHeader.column(column + 1, columns.apply(column)), model.values(), column * depths);
                    }
                    writer.commit();
                }
            }
        }
    }

    /** Writes a model as SEG-Y or SU under the headers of another, such as the start of an inversion. */
    public static void writeLike(Path path, NdArray model, TraceFile template) {
        if (!sameColumns(model.shape(), template)) {
            throw template.file()
                    .refusal(
                            "its %,d traces of %,d samples cannot hold a model of shape %s.",
                            template.traces(), template.samples(), Arrays.toString(model.shape()));
        }
        try (TraceWriter writer = TraceWriter.like(path, template)) {
            for (int trace = 0; trace < template.traces(); trace++) {
                writer.append(template.header(trace), model.values(), trace * template.samples());
            }
            writer.commit();
        }
    }

    /** Opens a {@code .npy} or raw file. */
    static Npy.Reader openArray(Path path, int @Nullable [] shape, Overrides overrides) {
        if (FileKind.of(path) == FileKind.RAW) {
            return Raw.open(path, shape, overrides);
        }
        if (overrides.format() != null || overrides.order() != null) {
            throw InputFile.refusal(
                    path, "a .npy file records its own format and byte order. Leave those settings out.");
        }
        return Npy.open(path);
    }

    static TraceWriter createColumns(Path path, int depths, double depthSpacing) {
        List<String> text = List.of(
                "DEPTH MODEL WRITTEN BY NATGRAD. ONE TRACE IS ONE COLUMN.",
                "DEPTH STEP " + depthSpacing + " M, STORED IN MM AS THE SAMPLE INTERVAL.",
                "X AND Y IN BYTES 181 AND 185, SCALED BY BYTE 71.");
        return TraceWriter.create(path, depths, depthSpacing / 1000, text);
    }

    static IntFunction<Location> columns(List<Axis> axes) {
        if (axes.size() != 2 && axes.size() != 3) {
            throw new InputException("A model has the axes [x, z] or [x, y, z], not %d axes.", axes.size());
        }
        Axis y = axes.size() == 3 ? axes.get(1) : new Axis(1, 1);
        return column -> new Location(
                axes.getFirst().position(column / y.size()),
                y.position(column % y.size()),
                axes.getLast().origin());
    }

    static void requireShape(Path path, int[] actual, int @Nullable [] given) {
        if (given != null && !Arrays.equals(given, actual)) {
            throw InputFile.refusal(
                    path,
                    "its shape is %s, not %s. Correct the shape or leave it out.",
                    Arrays.toString(actual),
                    Arrays.toString(given));
        }
    }

    private static boolean sameColumns(int[] shape, TraceFile file) {
        return shape.length > 0
                && shape[shape.length - 1] == file.samples()
                && NdArray.count(shape) == (long) file.traces() * file.samples();
    }
}
