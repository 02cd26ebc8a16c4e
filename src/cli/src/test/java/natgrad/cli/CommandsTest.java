package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CommandsTest {
    private Workspace here;

    @BeforeEach
    void open(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @Test
    void theDemoKeepsItsBudgetAndDraws() throws IOException {
        assertThat(here.run("demo --solves 3 -o @demo").out()).contains("Model error went from", "report.html");
        assertThat(here.summary("demo").get("solves").asDouble()).isBetween(2.0, 3.0);
        assertThat(ImageIO.read(here.path("demo/model.png").toFile()).getWidth())
                .isGreaterThan(500);
    }

    @Test
    void anInversionLowersTheErrorAndRepeatsToTheBitFromSavedData() {
        here.run("invert @job.toml -o @a --set inversion.solves=50");
        double before = Vectors.relativeError(here.values("start.npy"), here.values("truth.npy"));
        assertThat(Vectors.relativeError(here.values("a/model.npy"), here.values("truth.npy")))
                .isLessThan(0.75 * before);
        assertThat(here.values("a/model.sgy")).isEqualTo(here.values("a/model.npy"));
        JsonNode summary = here.summary("a");
        assertThat(summary.propertyNames())
                .contains("solves", "seconds", "device", "stop_reason", "ssim", "model_error");
        assertThat(summary.get("settings").get("inversion.solves").asString()).isEqualTo("50");
        assertThat(here.read("a/history.csv"))
                .startsWith("iteration,band_hz,solves,seconds,misfit,model_error,ssim\n0,");
        assertThat(here.path("a/state.bin")).doesNotExist();

        // Here the truth only scores, so another one changes nothing.
        here.run("model @job.toml -o @data");
        here.run("invert @job.toml -o @b "
                + Workspace.sets(
                        "inversion.solves=50",
                        "survey.data=@data/data.npy",
                        "model.truth=2000",
                        "model.density=constant"));
        assertThat(here.path("b/model.npy")).hasSameBinaryContentAs(here.path("a/model.npy"));
    }

    @Test
    void compareRunsEachMethodWithinTheBudget() {
        assertThat(here.run("compare @job.toml -o @c --methods ngd:h1,lbfgs").out())
                .contains("ngd:h1", "lbfgs");
        assertThat(here.summary("c/lbfgs").get("method").asString()).isEqualTo("lbfgs");
        assertThat(here.summary("c/ngd-h1").get("solves").asDouble()).isLessThanOrEqualTo(10);
        assertThat(here.read("c/compare.csv")).contains("\nngd:h1,1,", "\nlbfgs,1,");
        assertThat(here.refusal("compare @job.toml -o @refused --methods newton"))
                .contains("ngd, lbfgs, adam, gd");
        // The first method could run, and must not.
        assertThat(here.refusal("compare @job.toml -o @refused --methods ngd,lbfgs --set inversion.shots=1"))
                .contains("needs all 3 shots");
        assertThat(here.refusal(
                        "compare @job.toml -o @c --force --methods lbfgs --set model.velocity=@c/lbfgs/model.npy"))
                .contains("this job's model.velocity");
    }

    @Test
    void checkPassesOnASharpBlockUnderAFreeSurface() {
        Npy.write(
                here.path("block.npy"),
                new NdArray(Workspace.SHAPE, Floats.of(1000, i -> i > 400 && i < 600 && i % 20 > 8 ? 4500 : 1500)));
        String out = here.run("check @job.toml "
                        + Workspace.sets(
                                "model.velocity=@block.npy",
                                "grid.free_surface=true",
                                "data.mute.after.time=1",
                                "data.high_cut=10",
                                "inversion.bounds=[1400,5000]"))
                .out();
        assertThat(out.lines()).hasSize(4).allMatch(line -> line.endsWith("passed"));
    }

    @Test
    void migrationIsTheTransposeOfModelling() {
        double[] change = Vectors.scale(0.02, Vectors.subtract(here.values("truth.npy"), here.values("start.npy")));
        Npy.write(
                here.path("truth.npy"),
                new NdArray(Workspace.SHAPE, Floats.narrow(Vectors.add(here.values("start.npy"), 1, change), 1)));
        String step = "solver.time_step=0.004";
        double[] scattered = Vectors.subtract(
                here.traces("job.toml", step), here.traces("job.toml", step, "model.velocity=@start.npy"));
        Npy.write(here.path("d.npy"), new NdArray(new int[] {3, 25, 151}, Floats.narrow(scattered, 1)));
        here.run("migrate @job.toml -o @m " + Workspace.sets(step, "survey.data=@d.npy"));
        // ⟨Jᵀd, δv⟩ = ⟨d, Jδv⟩, and d is nearly Jδv.
        assertThat(Vectors.dot(here.values("m/image.npy"), change))
                .isCloseTo(Vectors.dot(scattered, scattered), withinPercentage(2));
        here.run("migrate @job.toml -o @r --residual --set " + step);
        assertThat(Vectors.dot(here.values("r/image.sgy"), change))
                .isCloseTo(Vectors.dot(scattered, scattered), withinPercentage(10));
    }

    @Test
    void planShowsTheFiguresWithOrWithoutData() {
        assertThat(here.run("plan @job.toml --set solver.time_step=0.002").out())
                .contains(
                        "cpu",
                        "50 x 20 nodes",
                        "75, at offsets of 10 to 1,000 m",
                        "3.62 points per wavelength",
                        "2.000 ms",
                        "GB",
                        "for 10 solves");
        here.write("bare.toml", Workspace.JOB.replace("truth = \"truth.npy\"", ""));
        assertThat(here.run("plan @bare.toml").out()).contains("a solve").doesNotContain("solves");
        assertThat(here.refusal("invert @bare.toml -o @refused")).contains("nothing to invert");
    }

    @Test
    void aLogGetsEachPercentageOnce() {
        assertThat(here.run("model @job.toml -o @m").err().lines().filter(line -> line.contains("100%")))
                .hasSize(1);
    }

    @Test
    void aDeviceIsNamedOrRefused() {
        assertThat(here.run("devices").out()).contains("cpu", "(auto)");
        assertThat(here.run("model @job.toml -o @m --device cpu").err()).contains("Running on cpu");
        assertThat(here.refusal("model @job.toml -o @refused --device abacus")).contains("no device 'abacus'", "cpu");
    }

    @Test
    void resultsAreWrittenOverOnlyIfForcedAndInputsNever() {
        here.run("model @job.toml -o @m");
        double[] first = here.values("m/data.npy");
        String other = "model @job.toml -o @m --model velocity";
        assertThat(here.refusal(other)).contains("--force");
        assertThat(here.refusal(other + " --force --set survey.data=@m/data.npy"))
                .contains("this job's survey.data");
        assertThat(here.values("m/data.npy")).isEqualTo(first);
        here.run(other + " --force");
        assertThat(here.values("m/data.npy")).isNotEqualTo(first);
        assertThat(here.refusal("model @job.toml -o @job.toml")).contains("is a file");
    }

    @Test
    void namesStayTextInTheReport() throws IOException {
        String name = "<script>=SUM(A1)\"&";
        Files.copy(here.path("start.npy"), here.path(name + ".npy"));
        here.write(name + ".toml", Workspace.JOB.replace("\"start.npy\"", "'" + name + ".npy'"));
        here.run("invert @" + name + ".toml -o @r --set inversion.solves=1");
        String report = here.read("r/report.html");
        assertThat(report)
                .contains(
                        "<h1>Waveform inversion: &lt;script&gt;=SUM(A1)&quot;&amp;</h1>",
                        here.summary("r").get("sha256").get("model.velocity").asString())
                .doesNotContain("<script", "http:", "https:", here.folder().toString());
        assertThat(Pattern.compile("<img src=\"data:image/png").matcher(report).results())
                .hasSize(8);
        assertThat(here.read("r/history.csv")).doesNotContain("SUM");
    }
}
