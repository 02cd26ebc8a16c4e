package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.io.HeaderField;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.NewHeader;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.TraceFile;
import natgrad.seismic.io.TraceWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

/** Jobs whose geometry, sampling and data come from SEG-Y and SU. */
class FieldDataTest {
    private static final int SAMPLES = 151;
    private static final String FIELD = Workspace.GRID + """
            [survey]
            data = "line.sgy"
            wavelet = { ricker = 6, delay = 0.3 }
            """;
    private static final String UTM = "grid.line={easting=456000,northing=6781000,azimuth=210}";

    private Workspace here;
    private double[] traces;

    @BeforeEach
    void open(@TempDir Path folder) {
        here = new Workspace(folder);
        here.write("field.toml", FIELD);
        traces = here.traces("job.toml");
    }

    /** Writes the job's traces with each one's first so many samples left out, at these places on the map. */
    private void record(String name, IntUnaryOperator skipped, BiFunction<Integer, Integer, Location> map) {
        int samples = SAMPLES - IntStream.range(0, 75).map(skipped).max().orElseThrow();
        float[] values = Floats.narrow(traces, 1);
        try (TraceWriter writer = TraceWriter.create(here.path(name), samples, 0.008, List.of("<script>"))) {
            for (int trace = 0; trace < 75; trace++) {
                int skip = skipped.applyAsInt(trace);
                writer.append(
                        NewHeader.recorded(
                                101 + trace / 25,
                                1 + trace % 25,
                                map.apply(200 + trace / 25 * 400, 30),
                                map.apply(trace % 25 * 50, 40),
                                0.008 * skip),
                        values,
                        trace * SAMPLES + skip);
            }
            writer.commit();
        }
    }

    private void record() {
        record("line.sgy", _ -> 0, (x, z) -> new Location(x, 0, z));
    }

    private static Location inUtm(int x, int z) {
        return new Location(456_000 - x / 2.0, 6_781_000 - x * Math.sqrt(3) / 2, z);
    }

    /** A budget of one solve only measures the start's misfit. */
    private double misfit(String job, String... overrides) {
        Job read = JobFile.read(
                here.path(job),
                Stream.of(overrides)
                        .map(text -> text.replace("@", here.folder() + "/"))
                        .toList());
        Console console = new Console();
        new CommandLine(console).setErr(new PrintWriter(new StringWriter()));
        Runner runner = new Runner(read, Backends.cpu(), console);
        return runner.invert("", runner.prepare(new InversionOptions(1)))
                .orElseThrow()
                .result()
                .misfit();
    }

    @Test
    void aDelayedLineAtAnAngleHasTheMisfitOfTheLocalOne() {
        double local = misfit("job.toml");
        record("line.sgy", _ -> 10, FieldDataTest::inUtm);
        assertThat(misfit("field.toml", UTM)).isCloseTo(local, withinPercentage(0.1));
        assertThat(here.refusal("invert @field.toml -o @refused"))
                .contains(
                        "454,900.0 to 456,500.0 m",
                        "model 0.0 to 1,225.0 m",
                        "coordinate scalar",
                        "grid.line",
                        "30.0 or 210.0");
        record("line.su", _ -> 5, (x, z) -> new Location(x, 7000, z));
        assertThat(misfit("field.toml", "survey.data=@line.su")).isCloseTo(local, withinPercentage(0.1));
    }

    @Test
    void whatWasNotRecordedIsNotFitted() {
        record("line.sgy", trace -> trace % 3 * 30, (x, z) -> new Location(x, 0, z));
        assertThat(misfit("field.toml", "model.velocity=@truth.npy")).isLessThan(1e-3);
    }

    @Test
    void modellingKeepsTheInputsHeadersAndDelays() throws IOException {
        record("line.sgy", trace -> trace % 3, FieldDataTest::inUtm);
        here.run("model @field.toml -o @m --set " + UTM);
        assertThat(Vectors.relativeError(here.values("m/data.sgy"), here.values("line.sgy")))
                .isLessThan(2e-3);
        byte[] input = Files.readAllBytes(here.path("line.sgy"));
        byte[] output = Files.readAllBytes(here.path("m/data.sgy"));
        for (int at = 3600; at < input.length; at += 240 + 4 * (SAMPLES - 2)) {
            assertThat(Arrays.copyOfRange(output, at, at + 240)).isEqualTo(Arrays.copyOfRange(input, at, at + 240));
        }
    }

    @Test
    void ourOwnSegyIsReadBackByItsHeadersOrByTheJobsPositions() {
        here.run("model @job.toml -o @m --segy --set " + UTM);
        double local = misfit("job.toml");
        assertThat(misfit("field.toml", "survey.data=@m/data.sgy", UTM)).isCloseTo(local, withinPercentage(0.1));
        here.write("listed.toml", Workspace.JOB.replace("interval = 0.008", "data = 'm/data.sgy'"));
        assertThat(misfit("listed.toml")).isEqualTo(local);
        assertThat(here.refusal("plan @listed.toml --set survey.sources.x=200")).contains("75 traces", "make 25");
    }

    @Test
    void depthsStoredAsElevationsAreNeverMirroredSilently() {
        record("line.sgy", _ -> 0, (x, z) -> new Location(x, 0, z == 40 ? -z : z));
        assertThat(here.refusal("plan @field.toml")).contains("depths = \"elevation-is-depth\"");
        double local = misfit("job.toml");
        assertThat(misfit("field.toml", "data.depths=elevation-is-depth")).isEqualTo(local);
        assertThat(misfit("field.toml", "survey.sources.z=30", "survey.receivers.z=40"))
                .isEqualTo(local);
        assertThat(misfit("field.toml", "data.header.receiver_elevation=0", "survey.receivers.z=40"))
                .isEqualTo(local);
        assertThat(here.refusal("plan @field.toml --set data.depths=ignore --set survey.interval=0.004"))
                .contains("survey.receivers.z", "data.interval");
    }

    @Test
    void windowsWeightsAndFiltersApplyToBothSidesOfTheMisfit() {
        Arrays.fill(traces, 3 * SAMPLES + 20, 3 * SAMPLES + 90, 5);
        for (int i = 0; i < traces.length; i++) {
            traces[i] += i % SAMPLES > 140 ? 1 : 0;
        }
        record();
        Npy.write(here.path("w.npy"), new NdArray(new int[] {75}, Floats.of(75, trace -> trace == 3 ? 0 : 1 + trace)));
        String[] edits = {
            "model.velocity=@truth.npy",
            "data.low_cut=3",
            "data.high_cut=9",
            "data.offset_power=0.5",
            "data.max_offset=800",
            "data.mute.after.time=1",
            "data.weights=@w.npy"
        };
        assertThat(misfit("field.toml", edits)).isLessThan(0.01);
        assertThat(misfit("field.toml", Arrays.copyOf(edits, 6))).isGreaterThan(0.5);
        edits[5] = "data.mute.before.time=0";
        assertThat(misfit("field.toml", edits)).isGreaterThan(0.1);
    }

    @Test
    void aLineWithNoWaveletAndDeadTracesGivesAModelUnderTheStartsHeaders() throws IOException {
        traces = Vectors.scale(-1e7, traces);
        Arrays.fill(traces, 30 * SAMPLES, 31 * SAMPLES, 0);
        Arrays.fill(traces, 0, SAMPLES, 1e12);
        record();
        byte[] bytes = Files.readAllBytes(here.path("line.sgy"));
        bytes[3600 + 29] = 2;
        Files.write(here.path("line.sgy"), bytes);
        ModelFile.write(here.path("start.sgy"), Workspace.model(1, false), 25, column -> new Location(77, column, 0));
        here.write("field.toml", FIELD.replace("start.npy", "start.sgy").replaceAll("wavelet.*", ""));

        assertThat(here.run(
                                "invert @field.toml -o @r --set inversion.solves=50 --set inversion.bands=6 --set data.min_offset=100")
                        .err())
                .contains("1 flagged and 1 not");
        JsonNode summary = here.summary("r");
        assertThat(summary.get("unflagged_dead_traces").toString()).isEqualTo("[31]");
        assertThat(summary.get("shots").toString()).isEqualTo("[101,102,103]");
        assertThat(summary.get("solves").asDouble()).isLessThanOrEqualTo(50.001);
        assertThat(summary.get("misfit").asDouble()).isLessThan(0.05);
        double before = Vectors.relativeError(here.values("start.npy"), here.values("truth.npy"));
        assertThat(Vectors.relativeError(here.values("r/model.sgy"), here.values("truth.npy")))
                .isLessThan(0.8 * before);
        try (TraceFile result = TraceFile.open(here.path("r/model.sgy"))) {
            assertThat(result.header(9).metres(HeaderField.CDP_Y)).isEqualTo(9);
        }
        assertThat(here.refusal("model @field.toml -o @refused")).contains("wavelet.csv");
    }
}
