package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import natgrad.core.linear.Vectors;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.Overrides;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's 3-D job. */
class CubeCommandsTest {
    private Workspace here;

    @BeforeEach
    void saveTheJob(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Matcher job = Pattern.compile("## 3-D jobs.*?```toml\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of(System.getProperty("natgrad.root"), "docs", "jobs.md")));
        assertThat(job.find()).isTrue();
        here.write("cube.toml", job.group(1));
    }

    @Test
    void invertingLowersTheModelError() {
        here.run("invert @cube.toml -o @run");
        double start = Double.parseDouble(
                here.read("run/history.csv").lines().toList().get(1).split(",", -1)[5]);
        assertThat(here.summary("run").get("model_error").asDouble()).isLessThan(0.95 * start);
        assertThat(ModelFile.readCube(here.path("run/model.sgy"), null, Overrides.NONE)
                        .shape())
                .containsExactly(24, 20, 16);
        assertThat(here.read("run/report.html").split("<img", -1)).hasSize(10);
    }

    @Test
    void tracesWrittenOnTheMapMigrateAsTheSimulatedOnesDo() {
        String job = " @cube.toml "
                + Workspace.sets(
                        "grid.line={easting=456000,northing=6781000,azimuth=200}", "survey.sources={x=300,y=500,z=40}");
        here.run("model" + job + " --segy -o @shot");
        here.run("migrate" + job + " --residual -o @simulated");
        here.run("migrate" + job + " --residual -o @recorded "
                + Workspace.sets("survey={data='@shot/data.sgy'}", "survey.wavelet.ricker=4"));
        assertThat(Vectors.relativeError(here.values("recorded/image.npy"), here.values("simulated/image.npy")))
                .isLessThan(0.01);
    }
}
