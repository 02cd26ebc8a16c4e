package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real ranks, under both libraries. */
class MpiTest {
    private static final int PATIENCE_SECONDS = 120;
    private static final String NOISY = " --set survey.noise.level=0.2";

    private Workspace here;
    private Process launcher;

    @BeforeEach
    void makeAJob(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @AfterEach
    void endTheRanks() {
        if (launcher != null) {
            launcher.descendants().forEach(ProcessHandle::destroyForcibly);
            launcher.destroyForcibly();
        }
    }

    private void start(String library, int ranks, Class<?> main, String arguments) throws IOException {
        String mpirun = "mpirun." + library;
        assumeTrue(
                Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getenv("PATH"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, mpirun))),
                mpirun + " is not installed");
        List<String> command = new ArrayList<>(List.of(mpirun, "-n", Integer.toString(ranks)));
        if (library.equals("openmpi")) {
            command.addAll(List.of("--allow-run-as-root", "--oversubscribe", "--bind-to", "none"));
        }
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.awt.headless=true",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        Pattern.compile(" +").splitAsStream(arguments + " --device cpu").forEach(command::add);
        launcher = new ProcessBuilder(command)
                .directory(here.folder().toFile())
                .redirectOutput(here.path("out.txt").toFile())
                .redirectError(here.path("err.txt").toFile())
                .start();
    }

    private Workspace.Outcome outcome() throws InterruptedException {
        assertThat(launcher.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .as("the ranks have ended")
                .isTrue();
        return new Workspace.Outcome(launcher.exitValue(), here.read("out.txt"), here.read("err.txt"));
    }

    private Workspace.Outcome run(String library, int ranks, String command, int status) throws Exception {
        start(library, ranks, Main.class, command);
        Workspace.Outcome outcome = outcome();
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(status);
        assertThat(outcome.err()).doesNotContain("\tat ");
        return outcome;
    }

    @ParameterizedTest
    @ValueSource(strings = {"openmpi", "mpich"})
    void exchangesLongVectorsAndLeavesTheJvmItsSignals(String library) throws Exception {
        start(library, 3, RankProbe.class, "probe");
        Workspace.Outcome outcome = outcome();
        assertThat(outcome.out()).as(outcome.err()).contains("Rank 0 passed", "Rank 1 passed", "Rank 2 passed");
    }

    @Test
    void helpNeedsNoMpiAndAMissingLibraryNamesTheWayToRunAlone() throws Exception {
        for (String option : List.of("--help", "job.toml")) {
            ProcessBuilder builder = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "invert",
                            option)
                    .redirectOutput(here.path("out.txt").toFile())
                    .redirectError(here.path("err.txt").toFile());
            builder.environment().put("SLURM_STEP_NUM_TASKS", "8");
            builder.environment().put("NATGRAD_MPI", here.path("missing.so").toString());
            launcher = builder.start();
            Workspace.Outcome outcome = outcome();
            assertThat(outcome.status()).isEqualTo(option.equals("--help") ? 0 : 2);
            assertThat(outcome.out() + outcome.err()).contains(option.equals("--help") ? "Usage:" : "NATGRAD_MPI=off");
        }
    }

    /** The residual's image is minus the gradient. The offsets leave out the first shot, so the others change hands. */
    @Test
    void twoRanksGiveTheGradientOfOneProcess() throws Exception {
        String options = " --residual --set survey.sources.x=[600,200,1000,1100] --set data.min_offset=700" + NOISY;
        assertThat(run("openmpi", 2, "migrate job.toml -o two" + options, 0).out())
                .containsOnlyOnce("The image is in");
        here.run("migrate @job.toml -o @one" + options);
        assertThat(Vectors.relativeError(here.values("two/image.npy"), here.values("one/image.npy")))
                .isLessThan(1e-5);
    }

    @Test
    void twoRanksModelTheFileOfOneProcess() throws Exception {
        run("mpich", 2, "model job.toml -o two", 0);
        here.run("model @job.toml -o @one");
        assertThat(here.path("two/data.npy")).hasSameBinaryContentAs(here.path("one/data.npy"));
    }

    @ParameterizedTest
    @CsvSource({"openmpi, 1", "mpich, 3"})
    void aKilledRankEndsTheJobAndAnotherNumberGoesOn(String library, int then) throws Exception {
        String invert = "invert job.toml -o run --resume --set inversion.solves=40";
        start(library, 2, Main.class, invert);
        while (launcher.isAlive() && !Files.exists(here.path("run/state.bin"))) {
            Thread.sleep(5);
        }
        launcher.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("java"))
                .max(Comparator.comparingLong(ProcessHandle::pid))
                .orElseThrow()
                .destroyForcibly();
        assertThat(outcome().status()).isNotZero();
        assertThat(here.path("run/model.npy")).doesNotExist();
        Workspace.Outcome resumed =
                then == 1 ? here.run(invert.replace("job.toml -o ", "@job.toml -o @")) : run(library, then, invert, 0);
        assertThat(resumed.err()).containsOnlyOnce("Resuming after");
        assertThat(here.summary("run").get("solves").asDouble()).isLessThanOrEqualTo(40);
        assertThat(here.summary("run").get("misfit").asDouble()).isLessThan(0.02);
    }

    @Test
    void aFaultThatOneRankFindsIsToldOnceAndEndsAll() throws Exception {
        float[] traces = Floats.narrow(here.traces("job.toml"), 1);
        traces[traces.length / 2] = Float.NaN;
        Npy.write(here.path("bad.npy"), new NdArray(new int[] {3, 25, traces.length / 75}, traces));
        assertThat(run("mpich", 2, "invert job.toml -o refused --set survey.data=bad.npy", 2)
                        .err())
                .containsOnlyOnce("Rank 1 failed")
                .containsOnlyOnce("NaN");
        assertThat(here.path("refused")).doesNotExist();
    }

    @Test
    void moreRanksThanShotsAreRefusedOnce() throws Exception {
        assertThat(run("openmpi", 2, "invert job.toml -o refused --set survey.sources.x=[600]", 2)
                        .err())
                .containsOnlyOnce("more ranks (2) than shots (1)");
        assertThat(here.path("refused")).doesNotExist();
    }
}
