package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.core.linear.Vectors;
import natgrad.kernels.HostMemory;
import natgrad.seismic.engine.Backends;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MemoryTest {
    /** Short steps, all of them stored, make a wavefield of tens of megabytes from a tiny job. */
    private static final String LONG = Workspace.JOB + "[solver]\ntime_step = 0.0005\nstride = 1\n";

    /** Its traces take 12 GB. */
    private static final String CROWDED = "model @job.toml -o @refused "
            + Workspace.sets(
                    "survey.sources.x={first=0,step=0.1,count=4000}",
                    "survey.receivers.x={first=0,step=0.1,count=5000}");

    private Workspace here;

    @BeforeEach
    void open(@TempDir Path folder) {
        here = new Workspace(folder);
        here.write("long.toml", LONG);
    }

    private static double gigabytes(String before, String text) {
        Matcher figure = Pattern.compile(before + " +([\\d.]+) GB").matcher(text);
        assertThat(figure.find()).as(text).isTrue();
        return Double.parseDouble(figure.group(1));
    }

    /** The option for a limit this many gigabytes above the least that the command's refusal asks for. */
    private String spare(String command, double gigabytes) {
        return " --memory " + (gigabytes("needs at least", here.refusal(command + " --memory 200MB")) + gigabytes);
    }

    @ParameterizedTest
    @CsvSource({"8, 8e9", "8G, 8e9", "0.9, 9e8", "900MB, 9e8", "900m, 9e8", "1.5GiB, 1.61e9"})
    void aSizeHasSeveralSpellingsAndReplacesTheJobs(String size, double bytes) {
        String refusal =
                here.refusal(CROWDED + " --set survey.noise.level=0.1 --set solver.memory=0.001 --memory " + size);
        assertThat(1e9 * gigabytes("the limit is", refusal))
                .isCloseTo(Math.min(bytes, (double) HostMemory.total()), withinPercentage(0.5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "0MB", "lots", "8X", "1,5G", "nan", "true"})
    void aBadSizeIsRefused(String size) {
        assertThat(here.refusal("invert @job.toml -o @refused --memory=" + size))
                .contains("the command line: solver.memory: expected");
    }

    @Test
    void modelsThatCannotFitAreRefusedBeforeTheyAreMade() {
        String huge = Workspace.sets("grid.shape=[20000,20000]", "model.velocity=2000", "model.truth=2100");
        assertThat(here.refusal("model @job.toml -o @refused --memory 1G " + huge))
                .contains("400,000,000 nodes alone need 16.0 GB");
    }

    @Test
    void simulatedTracesCountWhereNoiseKeepsThemAll() {
        String command = CROWDED + " --memory 200MB";
        assertThat(gigabytes("needs at least", here.refusal(command))).isLessThan(1);
        assertThat(gigabytes("needs at least", here.refusal(command + " --set survey.noise.level=0.1")))
                .isGreaterThan(12);
    }

    @Test
    void checkpointsGiveTheSameImageAndCompressionNearlySo() {
        String whole = here.run("plan @long.toml --migrate").out();
        assertThat(whole).contains("stored whole").doesNotContain("compressed");
        here.run("migrate @long.toml -o @whole");
        double wavefield = gigabytes("wavefields", whole);

        String tight = spare("plan @long.toml --migrate", 0.1 * wavefield);
        assertThat(here.run("plan @long.toml --migrate" + tight).out()).contains("replayed from checkpoints");
        here.run("migrate @long.toml -o @replayed" + tight);
        assertThat(here.path("replayed/image.npy")).hasSameBinaryContentAs(here.path("whole/image.npy"));

        String halved = spare("plan @long.toml --migrate", 0.6 * wavefield) + " --set solver.compression=true";
        assertThat(here.run("plan @long.toml --migrate" + halved).out())
                .contains("compressed to half, and stored whole");
        here.run("migrate @long.toml -o @rounded" + halved);
        assertThat(Vectors.relativeError(here.values("rounded/image.npy"), here.values("whole/image.npy")))
                .isStrictlyBetween(0.0, 0.01);
    }

    @Test
    void aRunResumesWithLessMemoryThanItCouldHaveBegunWith() throws IOException {
        here.write("long.toml", LONG.replace("solves = 10", "solves = 4.5\nbands = []"));
        Job job = JobFile.read(here.path("long.toml"), List.of());
        Console console = new Console();
        new CommandLine(console).setErr(new PrintWriter(new StringWriter()));
        Runner runner = new Runner(job, Backends.cpu(), console);
        Saver saver = new Saver(Files.createDirectory(here.path("run")), job, false);
        double spent = runner.invert(runner.prepare(job.options()), saver)
                .history()
                .getFirst()
                .solves();

        String tight = spare("plan @long.toml", 0.004);
        assertThat(here.refusal("plan @long.toml" + tight)).contains("would not buy one step");
        assertThat(here.run("invert @long.toml -o @run --resume" + tight).err()).contains("Resuming after");
        assertThat(here.summary("run").get("plan").get("replays").asDouble()).isPositive();
        assertThat(here.summary("run").get("solves").asDouble()).isGreaterThanOrEqualTo(spent);
    }
}
