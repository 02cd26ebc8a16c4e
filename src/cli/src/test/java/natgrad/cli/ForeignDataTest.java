package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The default inversion on data that differ from what their job says. */
class ForeignDataTest {
    private Workspace here;

    @BeforeEach
    void makeFolder(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    private static Path publicData() {
        Path folder = Path.of(System.getProperty("natgrad.data", "none")).toAbsolutePath();
        assumeTrue(Files.isDirectory(folder), "Skipped: the test data is not in " + folder + ". Set -Dnatgrad.data.");
        return folder;
    }

    @Test
    void dataInOtherUnitsAndPolarityGiveTheSameModelAndSaySo() {
        double[] data = here.traces("job.toml", "model.velocity=@truth.npy");
        int[] shape = {3, 25, 151};
        Npy.write(here.path("same.npy"), new NdArray(shape, Floats.narrow(data, 1)));
        Npy.write(here.path("other.npy"), new NdArray(shape, Floats.narrow(data, -1000)));
        here.run("invert @job.toml -o @same --set survey.data=@same.npy");
        Workspace.Outcome other = here.run("invert @job.toml -o @other --set survey.data=@other.npy");

        assertThat(Vectors.relativeError(here.values("other/model.npy"), here.values("same/model.npy")))
                .isLessThan(2e-3);
        assertThat(here.summary("other").get("wavelet_scale").asDouble()).isCloseTo(-1000, within(5.0));
        assertThat(other.out().lines().toList().getLast()).startsWith("Next: ");
        assertThat(other.out()).contains("multiplied by -", "Verdict: The result predicts the data well");
        assertThat(here.read("other/report.html")).containsSubsequence("predicts the data well", "<h2>");
        assertThat(here.values("other/illumination.npy")).hasSameSizeAs(here.values("other/model.npy"));
    }

    @Test
    void aTableOfPicksIsTheMuteThatItDescribes() {
        here.write("picks.csv", "offset,time (ms)\n0,100\n2000,1100\n");
        here.run("migrate @job.toml -o @picked --set data.mute.before.file=@picks.csv");
        here.run("migrate @job.toml -o @line --set data.mute.before.time=0.1 --set data.mute.before.velocity=2000");
        assertThat(Vectors.relativeError(here.values("picked/image.npy"), here.values("line/image.npy")))
                .isLessThan(1e-5);
        assertThat(here.refusal("plan @job.toml --set data.mute.before.file=@picks.csv --set data.mute.before.time=1"))
                .contains("either a file of picks");
    }

    @Test
    void planNamesWhatWasDoneToDeepwavesStreamer() {
        Path surveys = publicData().resolve("surveys");
        here.write("streamer.toml", """
                grid = { axes = ["x", "z"], spacing = 20, free_surface = true }
                model = { velocity = '%1$s/streamer_start.npy', water_bottom = 240 }
                survey.data = '%1$s/streamer_spoiled.sgy'
                """.formatted(surveys));
        assertThat(here.run("plan @streamer.toml").out())
                .contains("588 traces were already muted", "swell", "held out    1 ");
    }

    @ParameterizedTest
    @CsvSource({"gains, constant, true, 0.08", "density, gardner, true, 0.085", "hard, gardner, false, 0.143"})
    void deepwavesMarmousiImprovesOrIsDistrusted(String name, String density, boolean trusted, double error) {
        here.write("fixed.toml", """
                grid = { axes = ["x", "z"], spacing = 48 }
                model = { velocity = '%1$s/models/marmousi_48m_smooth.npy', truth = '%1$s/surveys/marmousi_truth.npy', water_bottom = 190 }
                inversion = { bounds = [1500, 5500], solves = 25 }
                [survey]
                data = '%1$s/surveys/marmousi_%2$s.npy'
                sources = { x = { first = 240, step = 792, count = 12 }, z = 48 }
                receivers = { x = { first = 0, step = 48, count = 192 }, z = 48 }
                wavelet = { ricker = 3, delay = 0.4 }
                duration = 4.48
                interval = 0.016
                """.formatted(publicData(), name));
        here.run("invert @fixed.toml -o @run");
        JsonNode summary = here.summary("run");
        assertThat(summary.get("model_error").asDouble()).isLessThan(error);
        assertThat(summary.get("density").asString()).isEqualTo(density);
        assertThat(summary.at("/verdict/trusted").asBoolean()).isEqualTo(trusted);
    }
}
