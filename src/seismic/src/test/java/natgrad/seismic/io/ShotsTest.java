package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShotsTest {
    @TempDir
    Path folder;

    private <T> T scan(SegyBytes bytes, Overrides overrides, Depths depths, Function<Shots, T> use) throws IOException {
        try (TraceFile file = TraceFile.open(bytes.save(folder.resolve("a.sgy")), overrides)) {
            return use.apply(Shots.scan(file, depths));
        }
    }

    private List<RecordedShot> scan(SegyBytes bytes, Depths depths) throws IOException {
        return scan(bytes, Overrides.NONE, depths, List::copyOf);
    }

    private float[] gather(SegyBytes bytes, int shot) throws IOException {
        return scan(bytes, Overrides.NONE, Depths.STANDARD, shots -> shots.gather(shots.get(shot)));
    }

    /** Traces of one shot at x = 100 m. */
    private static SegyBytes shot(int traces) {
        var bytes = new SegyBytes(traces, 2);
        IntStream.range(0, traces).forEach(trace -> bytes.int32(trace, 73, 100));
        return bytes;
    }

    @Test
    void gathersShotsWhoseTracesAreInterleaved() throws IOException {
        var bytes = new SegyBytes(6, 2);
        IntStream.range(0, 6)
                .forEach(trace -> bytes.int32(trace, 73, 100 * (trace % 2))
                        .int32(trace, 81, trace)
                        .int16(trace, 109, -20)
                        .sample(trace, 1, (float) trace));
        RecordedShot second = scan(bytes, Depths.STANDARD).get(1);
        assertThat(second.source()).isEqualTo(new Location(100, 0, 0));
        assertThat(second.receivers()).extracting(RecordedShot.Receiver::trace).containsExactly(1, 3, 5);
        assertThat(second.receivers().getLast())
                .isEqualTo(new RecordedShot.Receiver(5, new Location(5, 0, 0), -0.02, false));
        assertThat(gather(bytes, 1)).containsExactly(0, 1, 0, 3, 0, 5);
    }

    @Test
    void repeatedShotsAtOnePlaceStayApart() throws IOException {
        assertThat(scan(shot(2).int32(0, 9, 7).int32(1, 9, 8), Depths.STANDARD))
                .extracting(RecordedShot::fieldRecord)
                .containsExactly(7L, 8L);
    }

    @Test
    void deadTracesAreZeroAndAuxiliaryOnesAreLeftOut() throws IOException {
        var bytes =
                shot(3).int16(0, 29, 6).int16(1, 29, 2).sample(1, 0, Float.NaN).sample(2, 0, 3);
        assertThat(scan(bytes, Depths.STANDARD).getFirst().receivers())
                .extracting(RecordedShot.Receiver::dead)
                .containsExactly(true, false);
        assertThat(gather(bytes, 0)).containsExactly(0, 0, 3, 0);
    }

    @Test
    void heightsOnLandNeedADatum() throws IOException {
        var bytes = shot(1).int32(0, 41, 410).int32(0, 45, 420).int32(0, 49, 15);
        assertThatThrownBy(() -> scan(bytes, Depths.STANDARD))
                .hasMessageContainingAll("trace 1", "405.0 m above", "datum");
        RecordedShot shot = scan(bytes, new Depths(Depths.Stored.STANDARD, 450)).getFirst();
        assertThat(shot.source().z()).isEqualTo(45);
        assertThat(shot.receivers().getFirst().location().z()).isEqualTo(40);
    }

    @Test
    void aDepthWrittenTwiceIsNotDoubled() throws IOException {
        var bytes = shot(1).int32(0, 45, -10).int32(0, 49, 10);
        assertThatThrownBy(() -> scan(bytes, Depths.STANDARD))
                .hasMessageContainingAll("written twice", "source_elevation");
        assertThat(scan(bytes, Overrides.NONE.withHeader("source_elevation", "0"), Depths.STANDARD, Shots::getFirst)
                        .source()
                        .z())
                .isEqualTo(10);
    }

    @Test
    void refusesHeadersThatGiveNoUsableGeometry() {
        assertThatThrownBy(() -> scan(new SegyBytes(2, 2), Depths.STANDARD)).hasMessageContaining("coordinate is zero");
        assertThatThrownBy(() -> scan(shot(1).int16(0, 89, 3), Depths.STANDARD)).hasMessageContaining("longitude");
        assertThatThrownBy(() -> scan(shot(2).int16(1, 117, 2000), Depths.STANDARD))
                .hasMessageContaining("trace 2 is sampled at 2.0 ms");
    }
}
