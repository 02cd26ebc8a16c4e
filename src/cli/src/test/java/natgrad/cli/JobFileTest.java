package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Wavelet;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileTest {
    private Workspace here;

    @BeforeEach
    void open(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model.velocity=4500 model.truth=4500 grid.shape=[130,20] grid.spacing=10 inversion.bounds=[4000,4500] solver.time_step=0.0014 | unstable & 1.195 ms
            survey.sources.x=5000000 | 5,000,000.0 m & 0.0 to 1,225.0 m & coordinate scalar & origin
            grid.free_surface=true survey.receivers.z=0 | survey.receivers & free surface
            model.velocity=@job.toml | model.velocity & shape
            model.velocity=@job.toml grid.shape=[50,20] | 4,000 & bytes
            model.velocity=1.5 grid.shape=[50,20] | km/s
            survey.wavelet.ricker=25 | 0.87 points per wavelength & spacing of 7.2
            survey.receivers.x={first=0,step=0.01,count=106615} survey.duration=47.396 survey.interval=0.001 | 106,615 receivers by 47,397 samples
            solver.memory=0.0001 | needs at least & GB
            solver.memory=8GBs | solver.memory & 1.5 GiB
            inversion.bounds=[1550,2000] | outside them & Widen
            data.depths=ignore | only where survey.data is SEG-Y
            data.low_cut=9 data.high_cut=3 | must lie below
            data.mute.after.velocity=1.5 | km/s
            data.to_2d.velocity=1500 | 2-D already
            data.min_offset=2000 | No trace is left
            survey.data=@start.npy | [50, 20] & [3, 25, 151]
            survey.data=@absent.sgy | absent.sgy & no such file
            inversion.solves=2.5 | With the misfits of the start and the result
            grid.line.azimuth=60 | grid.line.easting is missing
            solves | section.key=value
            """)
    void isRefusedWithItsCause(String overrides, String words) {
        assertThat(here.refusal("invert @job.toml -o @refused " + Workspace.sets(overrides.split(" ", -1))))
                .contains(words.split(" & ", -1));
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, 0, -1500})
    void aBadVelocityIsRefusedWithItsPosition(float value) {
        NdArray model = Workspace.model(1, false);
        model.values()[4 * 20 + 7] = value;
        Npy.write(here.path("start.npy"), model);
        assertThat(here.refusal("invert @job.toml -o @refused")).contains("x = 100.0 m, z = 175.0 m");
    }

    @Test
    void nanInATraceIsRefusedWithItsPosition() {
        float[] data = Floats.of(3 * 25 * 151, i -> i == (25 + 4) * 151 + 9 ? Double.NaN : i);
        Npy.write(here.path("d.npy"), new NdArray(new int[] {3, 25, 151}, data));
        assertThat(here.refusal("invert @job.toml -o @refused --set survey.data=@d.npy"))
                .contains("NaN at index [1, 4, 9]");
    }

    @Test
    void allFaultsAreListedAtOnceWithTheirLines() {
        here.write(
                "job.toml",
                Workspace.JOB
                        .replace("solves", "sovles")
                        .replace("= 1.2", "= \"long\"")
                        .replace("spacing = 25", "spacing = -1"));
        assertThat(here.refusal("invert @job.toml -o @refused"))
                .contains(
                        "line 10: inversion.sovles",
                        "nearest is inversion.solves",
                        "line 15: survey.duration",
                        "line 3: grid.spacing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "{a=", "{a=[", "{a.a.a=", "."})
    void deepNestingIsRefused(String opening) {
        String nested = opening.equals(".") ? "{" + "a.".repeat(20_000) + "a=1}" : opening.repeat(20_000);
        assertThat(here.refusal("plan @job.toml --set grid.spacing=" + nested))
                .contains("grid.spacing")
                .hasSizeLessThan(1000);
        here.write("job.toml", Workspace.JOB + "deep = " + nested);
        assertThat(here.refusal("plan @job.toml")).contains("line 17").hasSizeLessThan(1000);
    }

    @Test
    void aJobSavedOnWindowsReadsAlikeOrSaysWhy() throws IOException {
        double[] clean = here.traces("job.toml");
        here.write(
                "job.toml",
                "\uFEFF# Line 7\r\n\r\n"
                        + Workspace.JOB.replace("\n", " \t\r\n\r\n").strip());
        assertThat(here.traces("job.toml")).isEqualTo(clean);
        Files.writeString(here.path("job.toml"), Workspace.JOB, StandardCharsets.UTF_16);
        assertThat(here.refusal("plan @job.toml")).contains("save it as UTF-8");
    }

    @Test
    void otherUnitsAndAnotherOrderOfAxesGiveTheSameIterates() {
        String density = "--set model.density=@density.npy";
        Npy.write(here.path("density.npy"), Workspace.model(1, false));
        here.run("invert @job.toml -o @metric " + density);
        Npy.write(here.path("density.npy"), Workspace.model(1000, false).transposed());
        Npy.write(here.path("start.npy"), Workspace.model(1000, false).transposed());
        Npy.write(here.path("truth.npy"), Workspace.model(1000, true).transposed());
        double foot = 0.3048;
        here.write(
                "sources.csv",
                "x,z\n" + 200 / foot + "," + 30 / foot + "\n" + 600 / foot + "," + 30 / foot + "\n" + 1000 / foot + ","
                        + 30 / foot);
        here.run("invert @job.toml -o @mixed " + density + " "
                + Workspace.sets(
                        "grid.axes=['z','x']",
                        "grid.unit=ft",
                        "model.unit=km/s",
                        "grid.spacing=" + 25 / foot,
                        "inversion.bounds=[1.4,3]",
                        "inversion.fixed_above=" + 75 / foot,
                        "survey.sources={file='@sources.csv'}",
                        "survey.receivers.x.step=" + 50 / foot,
                        "survey.receivers.z=" + 40 / foot));
        double[] start = Floats.widen(Workspace.model(1, false).values(), 1);
        double[] mixed =
                Floats.widen(Npy.read(here.path("mixed/model.npy")).transposed().values(), 1000);
        assertThat(Vectors.relativeError(
                        Vectors.subtract(mixed, start), Vectors.subtract(here.values("metric/model.npy"), start)))
                .isLessThan(0.01);
    }

    @Test
    void positionsAndWaveletsComeFromSpreadsheets() {
        double[] listed = here.traces("job.toml", "survey.receivers.x=[100,350]");
        here.write("s.csv", "\uFEFFLine 7\r\nffid;X (km);Depth\r\n7;0,2;30\r\n\r\n8;0,6;30\r\n9;1,0;30\r\n");
        here.write("r.csv", "shot,x,z\n7,100,40\n8,100,40\n9,100,40\n7,350,40\n8,350,40\n");
        double[] ricker = Wavelet.ricker(6, 0.3).resampled(0.002);
        here.write(
                "w.csv",
                IntStream.range(0, ricker.length)
                        .mapToObj(i -> 2 * i - 300 + "\t" + ricker[i])
                        .collect(Collectors.joining("\n", "time (ms)\tamplitude\n", "")));
        String[] files = {
            "survey.sources={file='@s.csv'}",
            "survey.receivers={file='@r.csv'}",
            "survey.wavelet={file='@w.csv'}",
            "survey.wavelet.delay=0.3"
        };
        // The last shot has one receiver, and zeros in place of the other.
        Arrays.fill(listed, 5 * 151, 6 * 151, 0);
        assertThat(Vectors.relativeError(here.traces("job.toml", files), listed))
                .isLessThan(1e-3);
        assertThat(here.refusal("plan @job.toml " + Workspace.sets(Arrays.copyOf(files, 3))))
                .contains("before the shot", "survey.wavelet.delay");
        here.write("r.csv", "shot,x,z\n7,100,40\n1,100,40\n");
        assertThat(here.refusal("plan @job.toml " + Workspace.sets(files))).contains("shot 1 has no source");
    }

    @Test
    void aSlopingSeaBedFixesTheWaterAndSetsGardnersDensity() {
        here.write("bed.csv", "x,depth\n0,75\n1225,320\n");
        Job job = JobFile.read(
                here.path("job.toml"), List.of("model.water_bottom=" + here.path("bed.csv"), "model.density=gardner"));
        // At x = 500 m the bed lies at 175 m, on node 7.
        assertThat(IntStream.range(0, 20).filter(z -> job.bounds().isFixed(400 + z)))
                .hasSize(7);
        assertThat(job.domain().density()[406]).isEqualTo(1020);
        assertThat(job.domain().density()[407]).isCloseTo(310 * Math.pow(1810, 0.25), within(1e-9));
        Job found = JobFile.read(here.path("job.toml"), List.of("model.water_bottom=auto", "inversion.fixed_above=0"));
        assertThat(IntStream.range(0, 1000).filter(found.bounds()::isFixed)).hasSize(3 * 50);
    }
}
