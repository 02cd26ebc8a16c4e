package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import natgrad.seismic.Floats;
import natgrad.seismic.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class Seg2Test {
    @TempDir
    Path folder;

    @Test
    void filesFromSeveralInstrumentsGiveWhatObsPyReadsAndSoDoTheirCopiesInSegy() {
        JsonNode answers = new JsonMapper().readTree(TestData.path("seg2/expected.json"));
        assertThat(answers.size()).isGreaterThanOrEqualTo(6);
        answers.forEachEntry((name, expected) -> {
            Path copy = folder.resolve(name + ".sgy");
            new Conversion(Overrides.NONE, null, null, false).convert(TestData.path("seg2/" + name), copy);
            List.of(TestData.path("seg2/" + name), copy).forEach(path -> assertAnswers(path, expected));
        });
    }

    private static void assertAnswers(Path path, JsonNode expected) {
        try (TraceFile file = TraceFile.open(path)) {
            TraceHeader last = file.header(file.traces() - 1);
            double[] values = Floats.widen(file.read(0, file.traces()), 1);
            Map<String, Double> found = Map.of(
                    "traces", (double) file.traces(),
                    "samples", (double) file.samples(),
                    "interval", file.interval(),
                    "delay", last.delay(),
                    "source_location", last.metres(HeaderField.SOURCE_X),
                    "last_receiver_location", last.metres(HeaderField.RECEIVER_X),
                    "min", Arrays.stream(values).min().orElseThrow(),
                    "max", Arrays.stream(values).max().orElseThrow(),
                    "sum_abs", Arrays.stream(values).map(Math::abs).sum());
            found.forEach((key, value) -> assertThat(value)
                    .as("%s of %s", key, path)
                    .isCloseTo(
                            expected.get(key).isNull()
                                    ? 0
                                    : Double.parseDouble(
                                            expected.get(key).asString().split(" ", 2)[0]),
                            withinPercentage(1e-4)));
        }
    }

    @Test
    void geophonesAndMissingPositionsAreRefusedWithWhatToDo() {
        try (TraceFile geophones = TraceFile.open(TestData.path("seg2/three_components.seg2"));
                TraceFile unplaced = TraceFile.open(TestData.path("seg2/summit_no_positions.sg2"))) {
            assertThatThrownBy(() -> Shots.scan(geophones, Depths.STANDARD))
                    .hasMessageContainingAll("no trace records pressure", "vertical: 1", "inline: 1");
            assertThatThrownBy(() -> Shots.scan(unplaced, Depths.STANDARD)).hasMessageContaining("survey.stations");
            Shots placed = Shots.scan(unplaced, Map.of(1, new Location(3, 0, 0), 2, new Location(5, 0, 0)));
            assertThat(placed.getFirst().source().x()).isEqualTo(3);
            assertThat(placed.getFirst().places(false)).map(Location::x).containsExactly(3.0, 5.0);
            assertThat(placed.unlisted()).isEqualTo(94);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, true, FEET, 0.3048", "2, false, CENTIMETERS, 0.01", "4, true, INCHES, 0.0254", "5, false, NONE, 1"})
    void readsEitherByteOrderWithItsUnitsAndDecimalCommas(int format, boolean big, String units, double metres)
            throws IOException {
        Path path = Files.write(
                folder.resolve("1.DAT"),
                new Seg2Bytes(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN, "UNITS " + units)
                        .trace(
                                format,
                                3,
                                "SAMPLE_INTERVAL 0,0000625",
                                "DESCALING_FACTOR 0,5",
                                "DELAY -0,0025",
                                "RECEIVER_LOCATION 100 200 -300")
                        .trace(format, 2, "SAMPLE_INTERVAL 6.25E-005", "TRACE_TYPE DEAD", "POLARITY -1")
                        .bytes());
        try (TraceFile file = TraceFile.open(path)) {
            assertThat(file.read(0, 2)).containsExactly(0.5f, 1, 1.5f, -1, -2, 0);
            assertThat(file.interval()).isEqualTo(62.5e-6);
            List<RecordedShot.Receiver> receivers =
                    Shots.scan(file, Depths.STANDARD).getFirst().receivers();
            assertThat(receivers).map(RecordedShot.Receiver::dead).containsExactly(false, true);
            assertThat(receivers.getFirst().delay()).isEqualTo(-0.0025);
            assertThat(receivers.getFirst().location().y()).isCloseTo(200 * metres, withinPercentage(1e-6));
            assertThat(receivers.getFirst().location().z()).isCloseTo(300 * metres, withinPercentage(1e-6));
        }
    }
}
