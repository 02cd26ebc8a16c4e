package natgrad.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import natgrad.core.InputException;
import org.jspecify.annotations.Nullable;

/** Keeps other runs out of an output folder. The system drops the lock with the process, however that ends. */
final class FolderLock implements AutoCloseable {
    private static final String NAME = ".natgrad.lock";

    /** Closing any channel to a file drops the process's lock on it, so runs in one process must not open it twice. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private FolderLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Creates the folder if need be. */
    static FolderLock of(Path folder) {
        try {
            Path file = Files.createDirectories(folder).toRealPath().resolve(NAME);
            FileChannel channel = HELD.add(file) ? locked(file) : null;
            if (channel == null) {
                throw new InputException("Another run is writing in %s. Choose another folder.", folder);
            }
            return new FolderLock(file, channel);
        } catch (IOException e) {
            throw new InputException("Cannot write in the folder %s: %s", folder, e);
        }
    }

    private static @Nullable FileChannel locked(Path file) throws IOException {
        boolean held = false;
        try {
            FileChannel channel = FileChannel.open(file, CREATE, WRITE);
            held = tryLock(channel);
            if (!held) {
                channel.close();
            }
            return held ? channel : null;
        } finally {
            if (!held) {
                HELD.remove(file);
            }
        }
    }

    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (IOException noLocks) {
            // Some clusters mount their file systems without locks, and must still be usable.
            return true;
        }
    }

    @Override
    public void close() {
        try (channel) {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot remove " + file + ": " + e.getMessage(), e);
        } finally {
            HELD.remove(file);
        }
    }
}
