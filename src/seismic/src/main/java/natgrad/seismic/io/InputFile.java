package natgrad.seismic.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Function;
import natgrad.core.InputException;

/** A user's file, open for reading at any position from any thread. */
public final class InputFile implements AutoCloseable {
    /** The size of one read: small enough to be decoded from the processor's cache. */
    static final int BLOCK_BYTES = 1 << 18;

    private final Path path;
    private final FileChannel channel;
    private final long size;

    private InputFile(Path path) {
        this.path = path;
        requireReadable(path);
        try {
            size = Files.size(path);
            channel = FileChannel.open(path);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Opens a file for a reader that takes it over, and closes it again if that reader refuses it. */
    static <T> T open(Path path, Function<InputFile, T> reader) {
        InputFile file = new InputFile(path);
        try {
            return reader.apply(file);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Opens a file for the length of some work. */
    static <T> T reading(Path path, Function<InputFile, T> work) {
        try (InputFile file = new InputFile(path)) {
            return work.apply(file);
        }
    }

    /** All the bytes of a file that has no more than {@code limit}. */
    public static byte[] readSmall(Path path, int limit) {
        try (InputFile file = new InputFile(path)) {
            if (file.size > limit) {
                throw file.refusal("its %,d bytes are past the limit of %,d.", file.size, limit);
            }
            byte[] bytes = new byte[(int) file.size];
            file.fill(ByteBuffer.wrap(bytes), 0);
            return bytes;
        }
    }

    private static void requireReadable(Path path) {
        if (!Files.exists(path)) {
            throw refusal(path, "no such file.");
        }
        if (!Files.isRegularFile(path)) {
            throw refusal(path, "this is a folder or a stream, not a file.");
        }
        if (!Files.isReadable(path)) {
            throw refusal(path, "no permission to read it.");
        }
    }

    Path path() {
        return path;
    }

    long size() {
        return size;
    }

    ByteBuffer read(long position, int bytes, ByteOrder order) {
        return fill(ByteBuffer.allocate(bytes).order(order), position);
    }

    /** Fills a buffer up to its limit, and rewinds it. */
    ByteBuffer fill(ByteBuffer buffer, long position) {
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position()) < 0) {
                    throw refusal("the file is cut short: it ends before byte %,d.", position + buffer.limit());
                }
            }
            return buffer.rewind();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    ByteBuffer map(long position, int bytes, Arena arena) {
        try {
            return channel.map(FileChannel.MapMode.READ_ONLY, position, bytes, arena)
                    .asByteBuffer();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Reads {@code count} samples that lie side by side. */
    float[] samples(long position, long count, SampleFormat format, ByteOrder order) {
        float[] values = NdArray.allocate(path, count);
        int block = Math.min(values.length, BLOCK_BYTES / format.bytes());
        ByteBuffer buffer = ByteBuffer.allocate(block * format.bytes()).order(order);
        for (int done = 0; done < values.length; ) {
            int now = Math.min(block, values.length - done);
            fill(buffer.limit(now * format.bytes()), position + (long) done * format.bytes());
            format.decode(buffer, 0, values, done, now);
            done += now;
        }
        return values;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    InputException refusal(String format, Object... arguments) {
        return refusal(path, format, arguments);
    }

    /** A refusal that names the file, and is safe to print whatever it quotes. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static InputException refusal(Path path, String format, Object... arguments) {
        return new InputException("%s", Printable.of(path + ": " + String.format(Locale.ROOT, format, arguments)));
    }

    private UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException("Cannot read " + path + ": " + cause.getMessage(), cause);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
