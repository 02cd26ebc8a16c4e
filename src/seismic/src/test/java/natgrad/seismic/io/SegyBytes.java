package natgrad.seismic.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A SEG-Y file put together by the standard's byte numbers, with no help from the code under test. */
final class SegyBytes {
    private final ByteBuffer bytes;
    private final int stride;

    /** IEEE traces of zeros, 4 ms apart. */
    SegyBytes(int traces, int samples, ByteOrder order) {
        stride = 240 + 4 * samples;
        bytes = ByteBuffer.allocate(3600 + traces * stride).order(order);
        file16(3217, 4000).file16(3221, samples).file16(3225, 5);
        for (int trace = 0; trace < traces; trace++) {
            int32(trace, 1, trace + 1).int16(trace, 115, samples).int16(trace, 117, 4000);
        }
    }

    SegyBytes(int traces, int samples) {
        this(traces, samples, ByteOrder.BIG_ENDIAN);
    }

    SegyBytes file16(int number, int value) {
        bytes.putShort(number - 1, (short) value);
        return this;
    }

    SegyBytes file32(int number, int value) {
        bytes.putInt(number - 1, value);
        return this;
    }

    SegyBytes int16(int trace, int number, int value) {
        return file16(3600 + trace * stride + number, value);
    }

    SegyBytes int32(int trace, int number, int value) {
        return file32(3600 + trace * stride + number, value);
    }

    SegyBytes sample(int trace, int sample, float value) {
        return int32(trace, 241 + 4 * sample, Float.floatToRawIntBits(value));
    }

    SegyBytes text(String text) {
        bytes.put(0, text.getBytes(StandardCharsets.ISO_8859_1));
        return this;
    }

    byte[] bytes() {
        byte[] copy = new byte[bytes.capacity()];
        bytes.get(0, copy);
        return copy;
    }

    /** Saves the file, without its file headers if the name ends with .su. */
    Path save(Path path) throws IOException {
        return Files.write(
                path, Arrays.copyOfRange(bytes(), path.toString().endsWith(".su") ? 3600 : 0, bytes.capacity()));
    }
}
