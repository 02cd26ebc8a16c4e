package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.NewHeader;
import natgrad.seismic.io.TraceWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Surveys as the field delivers them: a file for each shot, several components, repeats and a table of stations. */
class ShotFilesTest {
    private static final int SAMPLES = 151;
    private static final int RECEIVERS = 25;
    private static final int FILE_HEADERS = 3600;
    private static final int TRACE_BYTES = 240 + Float.BYTES * SAMPLES;

    private Workspace here;
    private float[] traces;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        here.write("field.toml", Workspace.GRID + """
                [survey]
                data = "line.sgy"
                wavelet = { ricker = 6, delay = 0.3 }
                """);
        traces = Floats.narrow(here.traces("job.toml"), 1);
        Files.createDirectory(here.path("shots"));
        write("line.sgy", SAMPLES, 1, 0, 1, 2);
    }

    private float[] trace(int shot, int receiver, int samples, double scale) {
        int start = (shot % 3 * RECEIVERS + receiver) * SAMPLES;
        return Floats.scale(scale, Arrays.copyOfRange(traces, start, start + samples));
    }

    /** Shot 3 repeats shot 0, and so on. */
    private void write(String name, int samples, double scale, int... shots) {
        try (TraceWriter writer = TraceWriter.create(here.path(name), samples, 0.008, List.of())) {
            for (int shot : shots) {
                for (int receiver = 0; receiver < RECEIVERS; receiver++) {
                    Location source = new Location(200 + 400 * (shot % 3), 0, 30);
                    writer.append(
                            NewHeader.recorded(101 + shot, 1 + receiver, source, new Location(50 * receiver, 0, 40), 0),
                            trace(shot, receiver, samples, scale),
                            0);
                }
            }
            writer.commit();
        }
    }

    private double[] image(String... overrides) {
        here.run("migrate @field.toml -o @image --force --residual " + Workspace.sets(overrides));
        return here.values("image/image.npy");
    }

    private double misfit(String... overrides) {
        here.run("invert @field.toml -o @run --force --set inversion.solves=1 " + Workspace.sets(overrides));
        return here.summary("run").get("misfit").asDouble();
    }

    @ParameterizedTest
    @ValueSource(strings = {"@shots", "@shots/*.sgy", "['@shots/a.SGY','@shots/b10.sgy','@shots/B9.Sgy']"})
    void aFileForEachShotGivesTheResultOfOneFile(String data) {
        write("shots/b10.sgy", SAMPLES, 1, 0);
        write("shots/B9.Sgy", SAMPLES, 1, 1);
        write("shots/a.SGY", SAMPLES, 1, 2);
        here.write("shots/observer's log.txt", "Windy.");
        here.write("shots/._a.SGY", "macOS");
        here.run("invert @field.toml -o @one --set inversion.solves=6");
        here.run("invert @field.toml -o @many --set inversion.solves=6 --set survey.data=" + data);
        assertThat(here.values("many/model.npy")).isEqualTo(here.values("one/model.npy"));
        assertThat(here.run("inspect @shots").out()).containsPattern("files +3").containsPattern("traces +75");
    }

    @Test
    void filesThatDoNotGoTogetherAreRefusedByName() {
        String job = "plan @field.toml --set survey.data=";
        assertThat(here.refusal(job + "@shots")).contains("no SEG-Y, SU or SEG-2 file in this folder");
        assertThat(here.refusal(job + "['@line.sgy','@line.sgy']")).contains("line.sgy is named twice");
        here.run("convert @line.sgy @shots/slow.sgy --interval 0.016");
        assertThat(here.refusal(job + "['@line.sgy','@shots/slow.sgy']")).contains("slow.sgy", "16.0 ms", "8.0 ms");
    }

    /** The lengths average to the first, so that equal traces would fill the file too. */
    @ParameterizedTest
    @ValueSource(strings = {"sgy", "su"})
    void timesThatAShortShotDidNotRecordDoNotCount(String extension) throws IOException {
        int[] lengths = {121, 91, 151};
        ByteBuffer joined = ByteBuffer.allocate(FILE_HEADERS + 3 * RECEIVERS * TRACE_BYTES);
        for (int shot = 0; shot < 3; shot++) {
            write("shots/" + shot + "." + extension, lengths[shot], 1, shot);
            byte[] bytes = Files.readAllBytes(here.path("shots/" + shot + "." + extension));
            int skipped = shot > 0 && extension.equals("sgy") ? FILE_HEADERS : 0;
            joined.put(bytes, skipped, bytes.length - skipped);
        }
        Files.write(here.path("joined." + extension), Arrays.copyOf(joined.array(), joined.position()));
        for (String data : List.of("@shots", "@joined." + extension)) {
            assertThat(misfit("survey.data=" + data, "model.velocity=@truth.npy"))
                    .isLessThan(0.005);
        }
    }

    private void setTraceCodes(String name, IntUnaryOperator code) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(here.path(name)));
        IntStream.range(0, (bytes.limit() - FILE_HEADERS) / TRACE_BYTES)
                .forEach(trace ->
                        bytes.putShort(FILE_HEADERS + trace * TRACE_BYTES + 28, (short) code.applyAsInt(trace)));
        Files.write(here.path(name), bytes.array());
    }

    @Test
    void geophonesAreToldApartFromHydrophones() throws IOException {
        write("shots/p.sgy", SAMPLES, 1, 0, 1, 2);
        write("shots/xyz.sgy", SAMPLES, -7, 0, 1, 2);
        setTraceCodes("shots/p.sgy", _ -> 11);
        setTraceCodes("shots/xyz.sgy", trace -> 12 + trace % 3);
        assertThat(image("survey.data=@shots")).isEqualTo(image());
        for (String command : List.of("inspect @shots", "plan @field.toml --migrate --set survey.data=@shots")) {
            assertThat(here.run(command).out()).contains("pressure: 75 traces, used", "vertical: 25 traces, not used");
        }
        assertThat(here.refusal("plan @field.toml --set survey.data=@shots/xyz.sgy"))
                .contains("no trace records pressure");
    }

    @Test
    void repeatedShotsAreKeptOrStacked() {
        write("shots/first.sgy", SAMPLES, 0.5, 0, 1, 2);
        write("shots/again.sgy", SAMPLES, 1.5, 3, 4, 5);
        assertThat(misfit("survey.data=@shots", "model.velocity=@truth.npy", "inversion.calibration=false"))
                .isCloseTo(Math.sqrt(0.2), withinPercentage(1));
        assertThat(here.summary("run").get("shots")).hasSize(6);
        assertThat(Vectors.relativeError(image("survey.data=@shots", "data.repeats=stack"), image()))
                .isLessThan(1e-4);
    }

    /** A SEG-2 file with station numbers and no positions. Its last channel is not connected. */
    private void writeSeg2(String name, int record, int shot) throws IOException {
        int descriptor = 160;
        int first = 32 + 4 * (RECEIVERS + 1);
        int each = descriptor + Float.BYTES * SAMPLES;
        ByteBuffer file = ByteBuffer.allocate(first + (RECEIVERS + 1) * each).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(0x13A55).putShort((short) (first - 32)).putShort((short) (RECEIVERS + 1));
        for (int channel = 0; channel <= RECEIVERS; channel++) {
            int at = first + channel * each;
            file.putInt(32 + 4 * channel, at).position(at);
            file.putShort((short) 0x4422)
                    .putShort((short) descriptor)
                    .putInt(0)
                    .putInt(SAMPLES)
                    .put((byte) 4)
                    .position(at + 32);
            for (String line : List.of(
                    "SAMPLE_INTERVAL 0.008",
                    "CHANNEL_NUMBER " + (channel + 1),
                    "SHOT_SEQUENCE_NUMBER " + record,
                    "SOURCE_STATION_NUMBER " + (5 + 8 * shot))) {
                file.putShort((short) (line.length() + 3)).put((line + "\0").getBytes(StandardCharsets.US_ASCII));
            }
            file.position(at + descriptor).asFloatBuffer().put(trace(shot, channel % RECEIVERS, SAMPLES, 1));
        }
        Files.write(here.path(name), file.array());
    }

    private String[] fromStations() {
        StringBuilder table = new StringBuilder("Station;X (m)\n");
        IntStream.range(0, RECEIVERS)
                .forEach(station -> table.append(station + 1)
                        .append(';')
                        .append(50 * station)
                        .append('\n'));
        here.write("stations.csv", table.toString());
        return new String[] {
            "survey.data=@shots", "survey.stations=@stations.csv", "survey.sources.z=30", "survey.receivers.z=40"
        };
    }

    @Test
    void seg2FilesTakeTheirPositionsFromATableOfStations() throws IOException {
        for (int shot = 0; shot < 3; shot++) {
            writeSeg2("shots/" + (9 + shot) + ".dat", 1 + shot, shot);
        }
        assertThat(here.refusal("plan @field.toml --set survey.data=@shots")).contains("survey.stations");
        assertThat(image(fromStations())).isEqualTo(image());
        assertThat(here.run("plan @field.toml --migrate " + Workspace.sets(fromStations()))
                        .err())
                .contains("3 traces are left out");
    }

    @Test
    void hundredsOfFilesAreNotHeldOpen() throws IOException {
        for (int record = 0; record < 300; record++) {
            writeSeg2("shots/" + record + ".sg2", 1 + record, record % 3);
        }
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getOpenFileDescriptorCount();
        Job job = JobFile.read(
                here.path("field.toml"),
                Arrays.stream(fromStations())
                        .map(text -> text.replace("@", here.folder() + "/"))
                        .toList());
        var recorded = job.data().recorded(job.survey()).orElseThrow();
        assertThat(IntStream.range(0, 300).mapToObj(recorded::gather)).allMatch(gather -> Floats.maxAbs(gather) > 0);
        assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + 20);
    }
}
