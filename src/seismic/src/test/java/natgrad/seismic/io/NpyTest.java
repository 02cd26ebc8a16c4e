package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpyTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f4_big",
                "f4_c",
                "f4_fortran",
                "f4_header_v2",
                "f4_header_v3",
                "f8_big",
                "f8_c",
                "f8_fortran",
                "i2",
                "i4",
                "i8",
                "u2"
            })
    void readsEveryFormThatNumpyWrites(String form) {
        Path path = TestData.path("npy/" + form + ".npy");
        NdArray array = Npy.read(path);
        assertThat(array.shape()).containsExactly(48, 31);
        var values =
                IntStream.range(0, 48 * 31).mapToDouble(i -> array.values()[i]).summaryStatistics();
        assertThat(List.of(values.getMin(), values.getMax(), values.getSum()))
                .containsExactly(1500.0, 5500.0, 4_186_350.0);
        assertThat(array.values())
                .isEqualTo(Npy.read(TestData.path("npy/f4_c.npy")).values());
        try (Npy.Reader reader = Npy.open(path)) {
            assertThat(reader.values(47 * 31, 31)).isEqualTo(Arrays.copyOfRange(array.values(), 47 * 31, 48 * 31));
        }
    }

    @Test
    void streamsSlicesInBothDirections() {
        Path path = folder.resolve("a.npy");
        try (Npy.Writer writer = Npy.create(path, 64, 1, 2)) {
            IntStream.range(0, 64).forEach(i -> writer.append(new float[] {(float) i, (float) -i}));
        }
        try (Npy.Reader reader = Npy.open(path)) {
            assertThat(reader.shape()).containsExactly(64, 1, 2);
            IntStream.range(0, 64)
                    .parallel()
                    .forEach(i -> assertThat(reader.values(2L * i, 2)).containsExactly((float) i, (float) -i));
        }
    }

    @Test
    void anUnfinishedArrayLeavesTheOldFile() {
        Path path = folder.resolve("a.npy");
        Npy.write(path, new NdArray(new int[] {2}, new float[] {1, 2}));
        Npy.Writer writer = Npy.create(path, 3);
        writer.append(new float[] {7});
        assertThatThrownBy(writer::close).hasMessageContaining("2 values are missing");
        assertThat(Npy.read(path).values()).containsExactly(1, 2);
        assertThat(folder.toFile().list()).containsExactly("a.npy");
    }

    @Test
    void refusesAFileThatIsCutShort() throws IOException {
        Path path = folder.resolve("cut.npy");
        Npy.write(path, new NdArray(new int[] {2, 3}, new float[6]));
        Files.write(path, Arrays.copyOf(Files.readAllBytes(path), 128 + 20));
        assertThatThrownBy(() -> Npy.read(path))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("cut.npy", "24 bytes", "holds 20");
    }
}
