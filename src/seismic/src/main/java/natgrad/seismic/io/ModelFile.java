package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Domain;
import org.jspecify.annotations.Nullable;

/** Gridded models, in the format that the file's extension names. In SEG-Y and SU a trace is a column of the model. */
public final class ModelFile {
    private ModelFile() {}

    public static NdArray read(Path path, int @Nullable [] shape) {
        return read(path, shape, Overrides.NONE);
    }

    /**
     * Reads a model. A raw file needs the shape. A trace file is [trace, sample], or {@linkplain #readCube a cube} if the
     * shape has three axes. A shape that differs from the file's own is refused.
     */
    public static NdArray read(Path path, int @Nullable [] shape, Overrides overrides) {
        return read(path, shape, overrides, shape != null && shape.length == 3);
    }

    /**
     * The same, where a trace file is [inline, crossline, sample] with both numbers rising. If its traces have no such
     * numbers, they fill the shape in order.
     */
    public static NdArray readCube(Path path, int @Nullable [] shape, Overrides overrides) {
        return read(path, shape, overrides, true);
    }

    private static NdArray read(Path path, int @Nullable [] shape, Overrides overrides, boolean cube) {
        if (FileKind.of(path).holdsTraces()) {
            try (TraceFile file = TraceFile.open(path, overrides)) {
                return Columns.of(file, shape, cube).read();
            }
        }
        try (Npy.Reader array = openArray(path, shape, overrides)) {
            return array.readAll();
        }
    }

    /**
     * Where the CDP coordinates put a cube's corners, by their columns. There are none if the traces are not numbered, or
     * if the cube starts at 0, 0 and so is not on a map.
     */
    public static Map<Integer, Location> corners(Path path, Overrides overrides) {
        try (TraceFile file = TraceFile.open(path, overrides)) {
            Map<Integer, Location> corners = new TreeMap<>();
            Cube.in(file)
                    .filter(cube -> !cube.place(0).equals(new Location(0, 0, 0)))
                    .ifPresent(cube -> IntStream.of(0, cube.shape()[1] - 1, file.traces() - cube.shape()[1])
                            .forEach(column -> corners.put(column, cube.place(column))));
            return corners;
        }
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
            default -> {
                int[] shape = model.shape();
                int depths = shape[shape.length - 1];
                try (TraceWriter writer = createColumns(path, shape, depthSpacing)) {
                    for (int column = 0; column < model.values().length / depths; column++) {
                        writer.append(
                                NewHeader.column(shape, column, columns.apply(column)),
                                model.values(),
                                column * depths);
                    }
                    writer.commit();
                }
            }
        }
    }

    /** Writes a model as SEG-Y or SU under the headers of another, such as the start of an inversion. */
    public static void writeLike(Path path, NdArray model, TraceFile template) {
        int[] columns =
                Columns.of(template, model.shape(), model.shape().length == 3).ofTraces();
        try (TraceWriter writer = TraceWriter.like(path, template)) {
            template.forEachHeader(
                    (header, trace) -> writer.append(header, model.values(), columns[trace] * template.samples()));
            writer.commit();
        }
    }

    /** Opens a {@code .npy} or raw file, which must have the shape if one is given. */
    static Npy.Reader openArray(Path path, int @Nullable [] shape, Overrides overrides) {
        if (FileKind.of(path) == FileKind.RAW) {
            return Raw.open(path, shape, overrides);
        }
        if (overrides.format() != null || overrides.order() != null) {
            throw InputFile.refusal(
                    path, "a .npy file records its own format and byte order. Leave those settings out.");
        }
        Npy.Reader array = Npy.open(path);
        try {
            requireShape(path, array.shape(), shape);
            return array;
        } catch (InputException e) {
            array.close();
            throw e;
        }
    }

    static TraceWriter createColumns(Path path, int[] shape, double depthSpacing) {
        List<String> text = List.of(
                "DEPTH MODEL WRITTEN BY NATGRAD. ONE TRACE IS ONE COLUMN.",
                "DEPTH STEP " + depthSpacing + " M, STORED IN MM AS THE SAMPLE INTERVAL.",
                "X AND Y IN BYTES 181 AND 185, SCALED BY BYTE 71.",
                shape.length == 3 ? "INLINE AND CROSSLINE IN BYTES 189 AND 193." : "");
        return TraceWriter.create(path, shape[shape.length - 1], depthSpacing / 1000, text);
    }

    static IntFunction<Location> columns(List<Axis> axes) {
        if (axes.size() != 2 && axes.size() != 3) {
            throw new InputException("A model has the axes [x, z] or [x, y, z], not %d axes.", axes.size());
        }
        return column -> {
            double[] top = Domain.top(axes, column);
            return new Location(top[0], top.length == 3 ? top[1] : 0, top[top.length - 1]);
        };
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
}
