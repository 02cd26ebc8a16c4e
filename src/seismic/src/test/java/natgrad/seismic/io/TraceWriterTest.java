package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceWriterTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "a.sgy,3,0.004,-0.1,1",
        "a.su,3,0.04,0.02,0",
        "a.sgy,3,0.048,0,2",
        "a.sgy,70000,0.004,0,2",
        "a.sgy,3,0.1,0.0125,2",
        "a.sgy,3,0.0000625,0,2"
    })
    void aShotComesBackAsItWasWritten(String name, int samples, double interval, double delay, int revision) {
        Path path = folder.resolve(name);
        var source = new Location(456_000.25, 6_781_000.5, 7.125);
        var receiver = new Location(455_000.75, 6_780_000, 30);
        float[] values = new float[samples];
        values[samples - 1] = -1e-30f;
        try (TraceWriter writer = TraceWriter.create(path, samples, interval, List.of("Line ✓ 7"))) {
            writer.append(NewHeader.recorded(101, 1, source, receiver, delay), values, 0);
            writer.commit();
        }
        try (TraceFile file = TraceFile.open(path)) {
            assertThat(file.layout().revision()).isEqualTo(revision);
            assertThat(file.interval()).isEqualTo(interval);
            assertThat(file.trace(0)).isEqualTo(values);
            assertThat(List.copyOf(Shots.scan(file, Depths.STANDARD)))
                    .containsExactly(new RecordedShot(
                            101, source, List.of(new RecordedShot.Receiver(0, receiver, delay, false))));
        }
    }

    @Test
    void anEastingWithItsZoneInFrontStillFits() {
        Path path = folder.resolve("zone.sgy");
        ModelFile.write(path, new NdArray(new int[] {1, 2}, new float[2]), 10, _ -> new Location(39_456_000.5, 0, 0));
        try (TraceFile file = TraceFile.open(path)) {
            assertThat(file.header(0).metres(HeaderField.CDP_X)).isEqualTo(39_456_000.5);
        }
    }

    @Test
    void keepsEveryByteOfATraceHeader() throws IOException {
        var bytes = new SegyBytes(1, 2).file16(3501, 0x0100);
        var random = new Random(3);
        IntStream.range(0, 120)
                .filter(word -> word != 57 && word != 58)
                .forEach(word -> bytes.int16(0, 2 * word + 1, random.nextInt()));
        Path copy = folder.resolve("copy.sgy");
        try (TraceFile template = TraceFile.open(bytes.save(folder.resolve("a.sgy")))) {
            ModelFile.writeLike(copy, new NdArray(new int[] {1, 2}, new float[] {1500, 1600}), template);
        }
        assertThat(Arrays.copyOfRange(Files.readAllBytes(copy), 3600, 3840))
                .isEqualTo(Arrays.copyOfRange(bytes.bytes(), 3600, 3840));
        assertThat(ModelFile.read(copy, null).values()).containsExactly(1500, 1600);
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.sgy", "m.SU", "m.npy", "m.f32"})
    void aCubeComesBackFromEveryFormat(String name) {
        float[] values = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
        ModelFile.write(
                folder.resolve(name),
                new NdArray(new int[] {2, 3, 2}, values),
                List.of(new Axis(2, 52.7), new Axis(3, 10), new Axis(2, 32.8)));
        assertThat(ModelFile.read(folder.resolve(name), new int[] {2, 3, 2}).values())
                .isEqualTo(values);
        assertThatThrownBy(() -> ModelFile.read(folder.resolve(name), new int[] {2, 5}))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(name);
    }

    @Test
    void aRawModelNeedsItsTrueShape() throws IOException {
        Path path = Files.write(folder.resolve("vp.f32"), new byte[4800]);
        assertThatThrownBy(() -> ModelFile.read(path, null))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("vp.f32", "shape", "4,800 bytes");
        assertThatThrownBy(() -> ModelFile.read(path, new int[] {30, 41}))
                .hasMessageContainingAll("4,920 bytes", "4,800");
    }

    @Test
    void aRefusalHalfwayLeavesTheOldFile() throws IOException {
        Path path = Files.writeString(folder.resolve("m.sgy"), "old");
        var model = new NdArray(new int[] {2, 1}, new float[] {1, Float.NaN});
        assertThatThrownBy(() -> ModelFile.write(path, model, List.of(new Axis(2, 1), new Axis(1, 1))))
                .hasMessageContaining("trace 2 is NaN");
        assertThat(path).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("m.sgy");
    }

    @Test
    void suRefusesSamplingThatItCannotHold() {
        assertThatThrownBy(() -> TraceWriter.create(folder.resolve("a.su"), 10, 0.1, List.of()))
                .hasMessageContaining("Write SEG-Y");
    }
}
