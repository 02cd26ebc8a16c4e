package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import natgrad.seismic.Floats;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs and accidents that must not end in a wrong result, or a lost one. */
class SafeguardsTest {
    private Workspace here;

    @BeforeEach
    void open(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "survey.wavelet={ricker=0.006} | hertz",
                "survey.wavelet.ricker=0.006 | hertz",
                "survey.duration=1400 --set survey.interval=4 | seconds",
                "survey.duration=8 --set survey.interval=4 | seconds",
                "survey.duration=1400 --set survey.interval=4 --set survey.wavelet={ricker=0.006} | hertz",
                "survey.sources.x={first=0,step=0.001,count=1000000} --set survey.receivers.x={first=0,step=0.001,count=1000000} | the limit is 1,000,000,000",
                "model.q=30 | Those of model are velocity, truth,",
                "physics.kind=1 | The tables are grid, model,",
                "model.velocty=1 | The nearest is model.velocity.",
                "solver.solves=1 | The nearest is inversion.solves.",
                "grid.free_surface=true --set survey.sources.z=[10,40,70] --set survey.receivers={x=[210,590,990],z=[10,41,69]} | 60.0 m of relief"
            })
    void isRefusedWithItsCause(String overrides, String cause) {
        assertThat(here.refusal("invert @job.toml -o @refused --set " + overrides))
                .contains(cause);
    }

    @Test
    void wellsAndSeaBedsAreNoRelief() {
        String job = "model @job.toml --force -o @m --set grid.free_surface=true ";
        here.run(job + "--set survey.sources={x=200,z=[50,150,250]} --set survey.receivers={x=900,z=[50,150,250]}");
        here.run(job + "--set survey.receivers={x=[200,600,1000],z=[100,160,220]}");
        assertThat(here.path("m/data.npy")).exists();
    }

    @ParameterizedTest
    @CsvSource({"lbfgs", "ngd", "adam"})
    void theLeastBudgetThatIsAskedForBuysAStep(String method) {
        String command = "invert @job.toml --set inversion.shots=all --set inversion.method=" + method;
        String least = Pattern.compile("at least ([0-9.]+) solves")
                .matcher(here.refusal(command + " -o @refused --set inversion.solves=4"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        here.run(command + " -o @run --set inversion.solves=" + least);
        assertThat(here.summary("run").get("iterations").asInt()).isPositive();
    }

    @Test
    void planShowsTheLayersTheAccuracyAndABoundThatItRaises() {
        assertThat(here.run("plan @job.toml --set inversion.bounds=[900,3000] --set solver.order=2")
                        .out())
                .contains("layers of 16 x 16 cells", "mostly from numerical dispersion")
                .containsPattern("raised to 12\\d\\d m/s");
    }

    @Test
    void anEstimatedWaveletGivesTheNextRunTheSameFit() {
        here.run("model @job.toml -o @m --segy");
        String job = "invert @job.toml --set survey={data='@m/data.sgy'} --set data.low_cut=2 ";
        here.run(job + "-o @first");
        String again =
                "--set model.velocity=@first/model.npy --set survey.wavelet.file=@first/wavelet.csv --set inversion.solves=1 --force -o @next";
        for (String next : new String[] {job, job.replace("--set data.low_cut=2 ", "")}) {
            here.run(next + again);
            assertThat(here.summary("next").get("misfit").asDouble())
                    .isCloseTo(here.summary("first").get("misfit").asDouble(), withinPercentage(10));
        }
    }

    @Test
    void tracesThatOverflowAreNeverWritten() {
        here.write(
                "loud.csv",
                "time,amplitude\n"
                        + String.join(
                                "\n",
                                IntStream.range(0, 80)
                                        .mapToObj(i -> 2e-6 * i + "," + 3e38 * Math.exp(-Math.pow((i - 40) / 8.0, 2)))
                                        .toList()));
        // In a volume of small cells, the pressure beside a source is far larger than its wavelet.
        here.write("loud.toml", """
                grid = { axes = ["x", "y", "z"], shape = [4, 4, 4], spacing = 0.01 }
                model.velocity = 1500
                [survey]
                sources = { x = 0.01, y = 0.01, z = 0.01 }
                receivers = { x = 0.01, y = 0.01, z = 0.01 }
                wavelet.file = "loud.csv"
                duration = 1e-4
                interval = 2e-6
                """);
        Workspace.Outcome outcome = here.attempt("model @loud.toml -o @m");
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(1);
        assertThat(outcome.err()).contains("overflow").doesNotContain("\tat ");
        assertThat(here.path("m")).isEmptyDirectory();
    }

    /** Runs an inversion, and does something else as soon as it shows its progress. */
    private Workspace.Outcome interrupted(String options, Runnable meanwhile) {
        StringWriter err = new StringWriter() {
            private boolean done;

            @Override
            public void flush() {
                if (!done && toString().contains("Inverting")) {
                    done = true;
                    meanwhile.run();
                }
            }
        };
        int status = Main.commandLine()
                .setOut(new PrintWriter(new StringWriter()))
                .setErr(new PrintWriter(err, true))
                .execute(Arrays.stream(("invert @job.toml --device cpu -o @run " + options)
                                .strip()
                                .split(" ", -1))
                        .map(word -> word.replace("@", here.folder() + "/"))
                        .toArray(String[]::new));
        return new Workspace.Outcome(status, "", err.toString());
    }

    @Test
    void aSecondRunIntoTheSameFolderIsRefusedEvenIfForced() {
        String[] refusal = {""};
        assertThat(interrupted(
                                "",
                                () -> refusal[0] = here.attempt("model @job.toml -o @run --force")
                                        .err())
                        .status())
                .isZero();
        assertThat(refusal[0]).contains("Another run is writing");
        assertThat(here.path("run")).isDirectoryNotContaining("glob:**/{data.npy,.natgrad.lock}");
    }

    @Test
    void aRunStopsIfItsDataAreReplaced() {
        here.run("model @job.toml -o @m");
        Npy.write(
                here.path("other.npy"),
                new NdArray(new int[] {3, 25, 151}, Floats.narrow(here.values("m/data.npy"), 2)));
        Workspace.Outcome outcome = interrupted("--set survey.data=@m/data.npy --set inversion.solves=30", () -> {
            try {
                Files.move(here.path("other.npy"), here.path("m/data.npy"), StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("data.npy has changed during the run");
        assertThat(here.path("run/model.npy")).doesNotExist();
    }
}
