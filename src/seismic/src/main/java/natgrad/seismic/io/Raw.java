package natgrad.seismic.io;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Files of values with no header: little-endian float32, unless the user says otherwise. */
public final class Raw {
    private Raw() {}

    public static NdArray read(Path path, int @Nullable [] shape) {
        try (Npy.Reader reader = open(path, shape, Overrides.NONE)) {
            return reader.readAll();
        }
    }

    /** Opens a file, if its size is that of the shape. It is then a {@code .npy} file whose header is given apart. */
    public static Npy.Reader open(Path path, int @Nullable [] shape, Overrides overrides) {
        SampleFormat format = Objects.requireNonNullElse(overrides.format(), SampleFormat.FLOAT32);
        ByteOrder order = Objects.requireNonNullElse(overrides.order(), ByteOrder.LITTLE_ENDIAN);
        return InputFile.open(path, file -> {
            if (shape == null) {
                throw file.refusal(
                        "a raw file does not record its shape, so give one. It has %,d bytes, which is %,d %s values.",
                        file.size(), file.size() / format.bytes(), Choices.spelling(format));
            }
            long expected = NdArray.count(shape) * format.bytes();
            if (file.size() != expected || expected == 0) {
                throw file.refusal(
                        "the shape %s needs %,d bytes of %s, but the file has %,d. Check the shape%s.",
                        Arrays.toString(shape),
                        expected,
                        Choices.spelling(format),
                        file.size(),
                        file.size() == 2 * expected ? ", and that the values are not float64" : "");
            }
            return new Npy.Reader(file, new NpyHeader(shape.clone(), format, order, false, 0));
        });
    }

    public static void write(Path path, NdArray array) {
        write(path, sink -> sink.accept(array.values()));
    }

    /** Writes the blocks that {@code blocks} hands to its argument. */
    static void write(Path path, Consumer<Consumer<float[]>> blocks) {
        try (AtomicFile file = AtomicFile.create(path)) {
            blocks.accept(block -> file.append(block, 0, block.length, ByteOrder.LITTLE_ENDIAN));
            file.commit();
        }
    }
}
