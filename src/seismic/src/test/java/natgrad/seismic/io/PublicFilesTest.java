package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.TestData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Files from the test suites of segyio, ObsPy, JUDI and Seismic Unix, against answers that other readers gave. */
class PublicFilesTest {
    @TempDir
    Path folder;

    @Test
    void everyFileGivesItsExpectedAnswers() {
        JsonNode answers = answers();
        assertThat(answers.size()).isGreaterThanOrEqualTo(25);
        answers.forEachEntry((name, expected) -> {
            try (TraceFile file = TraceFile.open(TestData.path("segy/" + name))) {
                TraceLayout layout = file.layout();
                assertThat(layout.order().toString())
                        .as(name)
                        .startsWithIgnoringCase(expected.get("endianness").asString());
                assertThat(layout.format().segyCode())
                        .as(name)
                        .isEqualTo(
                                expected.get("format_code").isNull()
                                        ? 5
                                        : expected.get("format_code").asInt());
                assertThat(layout.headerBytes())
                        .as(name)
                        .isEqualTo(expected.get("trace_header_bytes").asInt());
                assertThat(layout.extendedTextHeaders())
                        .as(name)
                        .isEqualTo(expected.path("extended_headers").asInt(0));
                assertContent(name, file, expected);
            }
        });
    }

    @Test
    void everyFileGivesTheSameAnswersOnceRewritten() {
        answers().forEachEntry((name, expected) -> {
            Path copy = folder.resolve(name + ".sgy");
            new Conversion(Overrides.NONE, null, null, false).convert(TestData.path("segy/" + name), copy);
            try (TraceFile file = TraceFile.open(copy);
                    TraceFile original = TraceFile.open(TestData.path("segy/" + name))) {
                assertContent(name, file, expected);
                for (HeaderField field : HeaderField.values()) {
                    if (field != HeaderField.TIME_SCALAR) {
                        assertThat(file.header(0).value(field))
                                .as("%s %s", name, field)
                                .isEqualTo(original.header(0).value(field));
                    }
                }
                if (original.layout().kind() == FileKind.SEGY) {
                    assertThat(file.text()).isEqualTo(original.text());
                }
            }
        });
    }

    @ParameterizedTest
    @CsvSource({
        "f3_ibm_be.sgy,f3_ibm_le.sgy",
        "f3_ieee_be.sgy,f3_ieee_le.sgy",
        "f3_int16_be.sgy,f3_int16_le.sgy",
        "small_be.su,small_le.su"
    })
    void aLittleEndianFileEqualsItsTwin(String big, String little) {
        assertThat(ModelFile.read(TestData.path("segy/" + little), null).values())
                .isEqualTo(ModelFile.read(TestData.path("segy/" + big), null).values());
    }

    @Test
    void theHeaderExtensionOverridesTheStandardHeader() {
        try (TraceFile file = TraceFile.open(TestData.path("segy/rev2_trace_ext1.sgy"))) {
            assertThat(file.header(24).value(HeaderField.CDP_X)).isEqualTo(2016);
            assertThat(file.header(24).value(HeaderField.CDP_Y)).isEqualTo(84);
        }
    }

    @Test
    void aModelInSegyEqualsItsRawTwin() {
        NdArray model = ModelFile.read(TestData.path("segy/made_marmousi_vp_24m_ibm.sgy"), null);
        assertThat(model.shape()).containsExactly(384, 122);
        assertThat(model.values())
                .isEqualTo(ModelFile.read(TestData.path("models/marmousi_vp_384x122_24m.f32"), model.shape())
                        .values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"judi_shot_x250.sgy", "made_judi_shot_x250_feet.sgy"})
    void depthsStoredAsElevationsAreRefusedUntilDeclared(String name) {
        try (TraceFile file = TraceFile.open(TestData.path("segy/" + name))) {
            assertThatThrownBy(() -> Shots.scan(file, Depths.STANDARD))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll(name, "depths = \"elevation-is-depth\"");
            RecordedShot shot = Shots.scan(file, new Depths(Depths.Stored.ELEVATION_IS_DEPTH, 0))
                    .getFirst();
            Location last = shot.receivers().getLast().location();
            assertThat(new double[] {shot.source().x(), shot.source().z(), last.x(), last.z()})
                    .containsExactly(new double[] {250, 20, 990, 50}, within(1e-3));
        }
    }

    @Test
    void findsTheGeometryOfTheStreamerLine() {
        try (TraceFile file = TraceFile.open(TestData.path("reference/streamer_line.sgy"))) {
            Shots shots = Shots.scan(file, Depths.STANDARD);
            assertThat(shots).hasSize(24).allSatisfy(shot -> {
                assertThat(shot.source().z()).isEqualTo(10);
                assertThat(shot.receivers())
                        .hasSize(100)
                        .allMatch(receiver -> receiver.location().z() == 30);
            });
            Location source = shots.getLast().source();
            assertThat(source.x()).isCloseTo(456_000 + 13_370 * Math.sin(Math.PI / 3), within(0.01));
            assertThat(source.y()).isCloseTo(6_781_000 + 13_370 * 0.5, within(0.01));
            assertThat(shots.stream().flatMap(shot -> shot.receivers().stream()))
                    .anyMatch(RecordedShot.Receiver::dead);
        }
    }

    private static JsonNode answers() {
        return JsonMapper.shared().readTree(TestData.path("segy/expected.json"));
    }

    private static void assertContent(String name, TraceFile file, JsonNode expected) {
        float[] samples = file.read(0, file.traces());
        DoubleSummaryStatistics values =
                IntStream.range(0, samples.length).mapToDouble(i -> samples[i]).summaryStatistics();
        Map<String, Number> actual = Map.of(
                "traces",
                file.traces(),
                "samples",
                file.samples(),
                "dt_us",
                1e6 * file.intervalOrZero(),
                "first_sample_ms",
                1000 * file.header(0).delay(),
                "min",
                values.getMin(),
                "max",
                values.getMax(),
                "sum",
                values.getSum(),
                "sum_abs",
                IntStream.range(0, samples.length)
                        .mapToDouble(i -> Math.abs(samples[i]))
                        .sum(),
                "field_records",
                IntStream.range(0, file.traces())
                        .map(i -> file.header(i).stored(HeaderField.FIELD_RECORD))
                        .distinct()
                        .count());
        actual.forEach((key, value) -> assertClose(name + " " + key, value.doubleValue(), expected.get(key)));
        assertThat(file.layout().units() == LengthUnit.FEET)
                .as(name)
                .isEqualTo(expected.path("measurement_system").asInt(0) == 2);
        assertHeader(name, file.header(0), expected.get("first"), file.layout().headerBytes() > 240);
        assertHeader(
                name,
                file.header(file.traces() - 1),
                expected.get("last"),
                file.layout().headerBytes() > 240);
    }

    /** The answers for a file with header extensions are those of its standard header, whose scalar is 1. */
    private static void assertHeader(String name, TraceHeader header, JsonNode expected, boolean standardOnly) {
        ToDoubleFunction<String> value =
                key -> standardOnly ? header.stored(HeaderField.named(key)) : header.value(HeaderField.named(key));
        expected.forEachEntry((key, answer) -> {
            if (answer.isArray()) {
                assertClose(name + " " + key, value.applyAsDouble(key.replace("xy", "x")), answer.get(0));
                assertClose(name + " " + key, value.applyAsDouble(key.replace("xy", "y")), answer.get(1));
            } else {
                assertClose(name + " " + key, value.applyAsDouble(key), answer);
            }
        });
    }

    private static void assertClose(String what, double actual, JsonNode expected) {
        assertThat(actual).as(what).isCloseTo(expected.asDouble(), within(1e-10 * Math.abs(expected.asDouble())));
    }
}
