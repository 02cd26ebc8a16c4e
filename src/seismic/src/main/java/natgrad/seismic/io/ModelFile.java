package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/** Gridded models, in the format that the file's extension names. */
public final class ModelFile {
    private ModelFile() {}

    /** Reads a model. Only raw files need the shape; the others are refused if it differs from their own. */
    public static NdArray read(Path path, int @Nullable [] shape) {
        NdArray model =
                path.toString().toLowerCase(Locale.ROOT).endsWith(".npy") ? Npy.read(path) : Raw.read(path, shape);
        if (shape != null && !Arrays.equals(shape, model.shape())) {
            throw new InputException(
                    "%s: its shape is %s, not %s. Correct the shape or leave it out.",
                    path, Arrays.toString(model.shape()), Arrays.toString(shape));
        }
        return model;
    }
}
