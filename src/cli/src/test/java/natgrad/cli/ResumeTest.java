package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.cli.report.Run;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.json.JsonMapper;

class ResumeTest {
    private static final String RESUME = "invert @job.toml -o @run --resume";

    private Workspace here;

    /** Leaves what a kill would: the state, and no results. */
    @BeforeEach
    void interruptARun(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Job job = JobFile.read(here.path("job.toml"), List.of());
        Saver saver = new Saver(Files.createDirectory(here.path("run")), job, false);
        Console console = new Console();
        new CommandLine(console).setErr(new PrintWriter(new StringWriter()));
        Runner runner = new Runner(job, Backends.cpu(), console);
        runner.invert(runner.prepare(job.options()), saver);
    }

    private String historyWithoutSeconds(String run) {
        return here.read(run + "/history.csv").replaceAll("(?m)^((?:[^,]*,){3})[^,]*", "$1");
    }

    @Test
    void goesOnToTheSameBitsUnderAnotherLimitAndThenHasNothingToDo() {
        assertThat(here.refusal("invert @job.toml -o @run")).contains("--resume");
        assertThat(here.run(RESUME + " --memory 900MB").err()).contains("Resuming after");
        assertThat(here.run("invert @job.toml -o @unbroken --resume").err()).doesNotContain("Resuming");
        assertThat(here.path("run/model.npy")).hasSameBinaryContentAs(here.path("unbroken/model.npy"));
        assertThat(historyWithoutSeconds("run")).isEqualTo(historyWithoutSeconds("unbroken"));
        assertThat(here.refusal(RESUME)).contains("has finished");
    }

    @Test
    void refusesAChangedJobOrInputAndADamagedState() throws IOException {
        byte[] state = Files.readAllBytes(here.path("run/state.bin"));
        assertThat(here.refusal(RESUME + " --set inversion.solves=11 --set inversion.seed=2"))
                .contains("inversion.solves was 10, and is now 11", "inversion.seed was not set");
        Npy.write(here.path("truth.npy"), Workspace.model(1.001, true));
        assertThat(here.refusal(RESUME)).contains("model.truth was a file with the SHA-256");
        assertThat(here.path("run/state.bin")).hasBinaryContent(state);
        for (int length : new int[] {0, 5, state.length / 2}) {
            Files.write(here.path("run/state.bin"), Arrays.copyOf(state, length));
            assertThat(here.refusal(RESUME)).contains("is damaged");
        }
    }

    /** Never regenerate this file: it stands for the runs that users saved with the first release. */
    @Test
    void resumesARunSavedInTheFirstFormat() throws IOException {
        Files.createDirectory(here.path("old"));
        for (String name : List.of("job.toml", "state.bin")) {
            try (InputStream saved = ResumeTest.class.getResourceAsStream("format-1/" + name)) {
                Files.copy(saved, here.path("old/" + name));
            }
        }
        List<Run.Row> before = SavedRun.read(here.path("old/state.bin")).history();
        assertThat(before).hasSizeGreaterThan(3);
        assertThat(here.run("invert @old/job.toml -o @old --resume").err()).contains("Resuming after");
        List<String> history = here.read("old/history.csv").lines().skip(1).toList();
        assertThat(history).hasSizeGreaterThan(before.size());
        assertThat(history.get(before.size() - 1)).startsWith(before.getLast().iteration() + ",");
        assertThat(new JsonMapper()
                        .readTree(here.read("old/summary.json"))
                        .get("model_error")
                        .asDouble())
                .isLessThan(before.getLast().score().modelError());
    }
}
