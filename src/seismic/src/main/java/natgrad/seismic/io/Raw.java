package natgrad.seismic.io;

import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Files of little-endian float32 values with no header. */
public final class Raw {
    private Raw() {}

    public static NdArray read(Path path, int @Nullable [] shape) {
        try (InputFile file = open(path, shape)) {
            return new NdArray(
                    Objects.requireNonNull(shape).clone(),
                    file.samples(0, file.size() / Float.BYTES, SampleFormat.FLOAT32, ByteOrder.LITTLE_ENDIAN));
        }
    }

    public static void write(Path path, NdArray array) {
        try (AtomicFile file = AtomicFile.create(path)) {
            file.append(array.values(), 0, array.values().length, ByteOrder.LITTLE_ENDIAN);
            file.commit();
        }
    }

    /** Opens a file, if its size is that of the shape. */
    static InputFile open(Path path, int @Nullable [] shape) {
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
            return file;
        });
    }
}
