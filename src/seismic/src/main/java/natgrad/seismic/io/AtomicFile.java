package natgrad.seismic.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;

/**
 * A file that appears whole or not at all. Bytes go to a temporary sibling, which {@link #commit} forces to disk and
 * moves into place, so a kill or a full disk never harms the old file. Closing without a commit discards them.
 */
public final class AtomicFile implements AutoCloseable {
    /** Writes a file's content. It may close the stream. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Path target;
    private final Path temporary;
    private final FileChannel channel;
    private final OutputStream out;

    private AtomicFile(Path path) throws IOException {
        // A link keeps pointing at the file that it named.
        target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
        temporary = target.resolveSibling(".natgrad-" + UUID.randomUUID() + ".part");
        channel = FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        // Ctrl-C ends the program without closing this.
        temporary.toFile().deleteOnExit();
        out = new BufferedOutputStream(Channels.newOutputStream(channel), InputFile.BLOCK_BYTES) {
            @Override
            public void close() throws IOException {
                flush();
            }
        };
    }

    public static AtomicFile create(Path path) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw InputFile.refusal(path, "this is a folder or a device. Give the name of a file to write.");
        }
        Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw InputFile.refusal(path, "the folder %s does not exist or cannot be written to.", folder);
        }
        try {
            return new AtomicFile(path);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    public static void write(Path path, Content content) {
        try (AtomicFile file = create(path)) {
            content.writeTo(file.out);
            file.commit();
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /** Writes UTF-8 text. */
    public static void writeString(Path path, String text) {
        write(path, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
    }

    public void append(byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    /** Appends the whole of a buffer from {@link ByteBuffer#allocate}. */
    @SuppressWarnings("ByteBufferBackingArray")
    void append(ByteBuffer bytes) {
        append(bytes.array());
    }

    /** Appends {@code count} values as float32. */
    void append(float[] values, int from, int count, ByteOrder order) {
        for (int done = 0; done < count; ) {
            int now = Math.min(count - done, InputFile.BLOCK_BYTES / Float.BYTES);
            ByteBuffer block = ByteBuffer.allocate(now * Float.BYTES).order(order);
            block.asFloatBuffer().put(values, from + done, now);
            append(block);
            done += now;
        }
    }

    public void commit() {
        try {
            out.flush();
            channel.force(true);
            channel.close();
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
            Files.deleteIfExists(temporary);
        } catch (IOException e) {
            throw failure(target, e);
        }
    }

    private static UncheckedIOException failure(Path path, IOException cause) {
        return new UncheckedIOException("Cannot write " + path + ": " + cause.getMessage(), cause);
    }
}
