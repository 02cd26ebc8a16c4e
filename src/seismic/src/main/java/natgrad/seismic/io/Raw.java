package natgrad.seismic.io;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Files of little-endian float32 values with no header. */
public final class Raw {
    private Raw() {}

    public static NdArray read(Path path, int @Nullable [] shape) {
        try (Npy.Reader reader = open(path, shape)) {
            return reader.readAll();
        }
    }

    /** Opens a file, if its size is that of the shape. It is then a {@code .npy} file whose header is given apart. */
    public static Npy.Reader open(Path path, int @Nullable [] shape) {
        return InputFile.open(path, file -> {
            if (shape == null) {
                throw file.refusal(
                        "a raw file does not record its shape, so give one. It has %,d bytes, which is %,d float32 values.",
                        file.size(), file.size() / Float.BYTES);
            }
            long expected = NdArray.count(shape) * Float.BYTES;
            if (file.size() != expected || expected == 0) {
                throw file.refusal(
                        "the shape %s needs %,d bytes of float32, but the file has %,d. Check the shape%s.",
                        Arrays.toString(shape),
                        expected,
                        file.size(),
                        file.size() == 2 * expected ? ", and that the values are not float64" : "");
            }
            return new Npy.Reader(
                    file, new NpyHeader(shape.clone(), SampleFormat.FLOAT32, ByteOrder.LITTLE_ENDIAN, false, 0));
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
