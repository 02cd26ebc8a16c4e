package natgrad.cli.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.io.HeaderField;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.NewHeader;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.Overrides;
import natgrad.seismic.io.TraceFile;
import natgrad.seismic.io.TraceWriter;
import natgrad.seismic.synthetic.FoldedLayers;
import natgrad.seismic.synthetic.Smoothing;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How jobs with three axes are read, and their models written. */
class CubeJobTest {
    private static final String JOB = """
        [grid]
        axes = ["x", "y", "z"]
        spacing = [50, 40, 20]
        [model]
        velocity = "v.npy"
        [survey]
        sources = { x = [100, 150], y = [40, 80], z = 10 }
        receivers = { x = { first = 0, step = 50, count = 3 }, y = [0, 120], z = 20 }
        wavelet = { ricker = 3 }
        duration = 0.1
        interval = 0.01
        """;

    private static final NdArray MODEL = new NdArray(new int[] {6, 5, 4}, Floats.of(120, node -> 1500 + node));
    private static final String MAP = "grid.line={easting=456000,northing=6781000,azimuth=60}";

    @TempDir
    Path folder;

    @BeforeEach
    void save() {
        Npy.write(folder.resolve("v.npy"), MODEL);
        write("job.toml", JOB);
    }

    private void write(String name, String text) {
        AtomicFile.writeString(folder.resolve(name), text);
    }

    private Job read(String... overrides) {
        return JobFile.read(
                folder.resolve("job.toml"),
                Stream.of(overrides)
                        .map(text -> text.replace("@", folder + "/"))
                        .toList());
    }

    /** By the job's {@link #MAP}, worked out apart from the code under test. */
    private static Location surveyed(double x, double y, double z) {
        return new Location(456_000 + x * Math.sqrt(0.75) - y / 2, 6_781_000 + x / 2 + y * Math.sqrt(0.75), z);
    }

    private static double[] flat(Spread spread) {
        return spread.positions().stream().flatMapToDouble(Arrays::stream).toArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"})
    void anyOrderOfAxesGivesTheSameModelAndComesBack(String order) {
        int[] axes = order.chars().map("xyz"::indexOf).toArray();
        Npy.write(folder.resolve("v.npy"), MODEL.transposed(axes));
        Function<List<?>, String> listed =
                items -> Arrays.stream(axes).mapToObj(items::get).toList().toString();
        Job job = read(
                MAP,
                "grid.axes=" + listed.apply(List.of("'x'", "'y'", "'z'")),
                "grid.spacing=" + listed.apply(List.of(50, 40, 20)),
                "grid.origin=" + listed.apply(List.of(-10, -20, 5)));
        assertThat(job.domain().axes()).containsExactly(new Axis(6, 50, -10), new Axis(5, 40, -20), new Axis(4, 20, 5));
        assertThat(job.velocity()).isEqualTo(Floats.widen(MODEL.values(), 1));

        job.layout().write(folder, "out", job.domain(), MODEL.values());
        assertThat(folder.resolve("out.npy")).hasSameBinaryContentAs(folder.resolve("v.npy"));
        boolean inlinesAlongX = order.indexOf('x') < order.indexOf('y');
        assertThat(ModelFile.readCube(folder.resolve("out.sgy"), null, Overrides.NONE)
                        .values())
                .isEqualTo((inlinesAlongX ? MODEL : MODEL.transposed(1, 0, 2)).values());
        try (TraceFile file = TraceFile.open(folder.resolve("out.sgy"))) {
            Location second = inlinesAlongX ? surveyed(-10, 20, 0) : surveyed(40, -20, 0);
            assertThat(file.header(1).metres(HeaderField.CDP_X)).isCloseTo(second.x(), within(0.01));
            assertThat(file.header(1).metres(HeaderField.CDP_Y)).isCloseTo(second.y(), within(0.01));
        }
    }

    @Test
    void aCubeWithItsNumbersElsewhereKeepsItsHeaders() {
        ModelFile.write(folder.resolve("v.su"), MODEL.transposed(1, 0, 2), 20, column -> new Location(column, 7, 0));
        // The channels count along x, so as inlines they make the file one sorted by crossline.
        Job job = read("model.velocity=@v.su", "model.header={inline=13,crossline=9}");
        assertThat(job.velocity()).isEqualTo(Floats.widen(MODEL.values(), 1));
        job.layout().write(folder, "out", job.domain(), MODEL.values());
        try (TraceFile file = TraceFile.open(folder.resolve("out.sgy"))) {
            assertThat(file.read(0, 30)).isEqualTo(MODEL.transposed(1, 0, 2).values());
            assertThat(file.header(29).metres(HeaderField.SOURCE_X)).isEqualTo(29);
        }
    }

    @Test
    void aCubeOnTheMapMustLieWhereTheJobPutsIt() {
        Job job = read(MAP);
        job.layout().write(folder, "out", job.domain(), MODEL.values());
        String cube = "model.velocity=@out.sgy";
        assertThat(read(MAP, cube).velocity()).isEqualTo(job.velocity());
        assertThatThrownBy(() -> read(MAP, cube, "grid.axes=['y','x','z']"))
                .hasMessageContainingAll("corner at 455,920.0, 6,781,138.6 m", "grid.axes");
        assertThat(read(MAP, cube, "grid.axes=['y','x','z']", "model.header={cdp_x=0,cdp_y=0}")
                        .domain()
                        .axes()
                        .getFirst())
                .isEqualTo(new Axis(5, 40));
    }

    @Test
    void rangesMakeGridsListsMakePairsAndOffsetsFollowTheSource() {
        List<Shot> shots = read().survey().shots();
        assertThat(flat(read().survey().allSources())).containsExactly(100, 40, 10, 150, 80, 10);
        assertThat(flat(shots.getFirst().receivers()))
                .containsExactly(0, 0, 20, 50, 0, 20, 100, 0, 20, 0, 120, 20, 50, 120, 20, 100, 120, 20);
        assertThat(shots.getLast().receivers()).isSameAs(shots.getFirst().receivers());
        Job towed = read("survey.receivers={offset={first=-50,step=-25,count=2},offset_y=[-10,10],z=15}");
        assertThat(flat(towed.survey().shots().getLast().receivers()))
                .containsExactly(100, 70, 15, 75, 70, 15, 100, 90, 15, 75, 90, 15);
        Job rolled = read("survey.receivers={offset=25,y=[0,160],z=[15,30]}");
        assertThat(flat(rolled.survey().shots().getLast().receivers())).containsExactly(175, 0, 15, 175, 160, 30);
    }

    @Test
    void tablesAndTraceHeadersAreOnTheMap() {
        Location source = surveyed(100, 40, 10);
        List<Location> receivers = List.of(surveyed(0, 160, 20), surveyed(250, 0, 30));
        Function<Location, String> row =
                point -> String.format(Locale.ROOT, "%.2f %.2f %.2f%n", point.x(), point.y(), point.z());
        write("r.xyz", receivers.stream().map(row).collect(Collectors.joining()));
        try (TraceWriter writer = TraceWriter.create(folder.resolve("d.sgy"), 11, 0.01, List.of())) {
            receivers.forEach(
                    receiver -> writer.append(NewHeader.recorded(1, 1, source, receiver, 0), new float[11], 0));
            writer.commit();
        }
        String recorded = "survey={data='@d.sgy'}";
        for (Job job : List.of(read(MAP, "survey.receivers={file='@r.xyz'}"), read(MAP, recorded))) {
            Shot shot = job.survey().shots().getFirst();
            assertThat(flat(shot.sources())).containsExactly(new double[] {100, 40, 10}, within(0.01));
            assertThat(flat(shot.receivers())).containsExactly(new double[] {0, 160, 20, 250, 0, 30}, within(0.01));
        }
        assertThatThrownBy(() -> read(recorded))
                .hasMessageContainingAll("y = 6,781,084.6 to 6,781,138.6 m", "0.0 to 160.0 m", "grid.line");
    }

    @Test
    void soundingsOnTheMapFixTheWaterAndSetGardnersDensity() {
        write(
                "bed.csv",
                Stream.of(
                                surveyed(-500, -500, -105),
                                surveyed(900, -500, 35),
                                surveyed(-500, 900, 105),
                                surveyed(900, 900, 245))
                        .map(point -> point.x() + "," + point.y() + "," + point.z())
                        .collect(Collectors.joining("\n", "easting,northing,depth\n", "")));
        Job job = read(MAP, "model.water_bottom=@bed.csv", "model.density=gardner");
        for (int node = 0; node < 120; node++) {
            int x = node / 20 * 50;
            int y = node / 4 % 5 * 40;
            boolean water = job.domain().depthOf(node) < 20 + 0.1 * x + 0.15 * y - 1e-3;
            assertThat(job.bounds().isFixed(node)).isEqualTo(water);
            assertThat(job.domain().density()[node] == 1020).isEqualTo(water);
        }
    }

    @Test
    void aGeneratedEarthMayBeSmoothedIntoAStart() {
        Job job = read(
                "grid.shape=[12,10,30]",
                "model={velocity='generated:3',truth='generated:3',water_bottom=50,smoothing=60,unit='km/s'}");
        double[] truth = new FoldedLayers(job.domain(), 50, 3).truth();
        assertThat(job.truth()).isEqualTo(truth);
        assertThat(job.velocity()).isEqualTo(Smoothing.of(job.domain(), truth, 60, node -> node % 30 < 3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        grid.axes=['x','x','z'] | grid.axes & slowest first
        grid.axes=['x','z'] grid.spacing=50 | [6, 5, 4] & 2 axes & grid.axes has no y
        grid.spacing=[50,20] | a list of 3 values
        grid.shape=[5,6,4] | [6, 5, 4], not [5, 6, 4]
        grid.shape=[2000,1000,1000] | 1,073,741,824 nodes
        grid.line.width=50 | grid.line.width & 3-D
        data.to_2d.velocity=1500 | data.to_2d.velocity & 3-D
        survey.sources={x=100,z=10} | survey.sources.y is missing
        survey.sources.y=[1,2,3] | 2 values of x and 3 values of y & For a grid
        survey.receivers.z=[10,20] | 6 places and 2 values of z
        survey.receivers.offset_y=5 | either y or offset_y
        survey.receivers.y={first=0,step=1e-4,count=1000000} | 3,000,000 points
        survey.receivers.y=161 | y = 161.0 m, outside
        survey.receivers={file='@line.csv'} | line.csv & y
        model.truth=generated:x | generated:trend
        model.truth=generated:1 model.water_bottom=auto | flat sea bed
        model.smoothing=1000 | model.smoothing & 250.0 m
        model.header.inline=300 | model.header.inline & 240
        inversion.bounds=[1400,1618] | x = 250.0 m, y = 160.0 m, z = 60.0 m
        """)
    void isRefusedWithItsCause(String overrides, String words) {
        write("line.csv", "x,z\n10,10\n");
        assertThatThrownBy(() -> read(overrides.split(" ", -1)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(words.split(" & ", -1));
    }
}
