package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void aFullDiskLeavesTheOldFileAndNothingElse() {
        Path path = folder.resolve("state");
        AtomicFile.writeString(path, "old");
        assertThatThrownBy(() -> AtomicFile.write(path, out -> {
                    out.write(new byte[1 << 20]);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll("state", "No space");
        assertThat(path).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("state");
    }

    @Test
    void aKillAtAnyMomentBeforeTheCommitFindsTheOldFile() {
        Path path = folder.resolve("state");
        AtomicFile.writeString(path, "old");
        try (AtomicFile file = AtomicFile.create(path)) {
            file.append(new byte[1 << 20]);
            assertThat(path).hasContent("old");
            file.commit();
        }
        assertThat(path).hasSize(1 << 20);
    }

    @Test
    void contentMayCloseItsStream() {
        Path path = folder.resolve("text");
        AtomicFile.write(path, out -> {
            try (out) {
                out.write('a');
            }
        });
        assertThat(path).hasContent("a");
    }
}
