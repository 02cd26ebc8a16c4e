package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import natgrad.seismic.Floats;
import natgrad.seismic.io.AtomicFile;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A folder with a tiny job, in which commands run as a user would type them. */
record Workspace(Path folder) {
    static final int[] SHAPE = {50, 20};

    static final String GRID = """
            [grid]
            axes = ["x", "z"]
            spacing = 25
            [model]
            velocity = "start.npy"
            truth = "truth.npy"
            [inversion]
            bounds = [1400, 3000]
            fixed_above = 75
            solves = 10
            """;

    static final String JOB = GRID + """
            [survey]
            sources = { x = [200, 600, 1000], z = 30 }
            receivers = { x = { first = 0, step = 50, count = 25 }, z = 40 }
            wavelet = { ricker = 6, delay = 0.3 }
            duration = 1.2
            interval = 0.008
            """;

    record Outcome(int status, String out, String err) {}

    Workspace {
        Npy.write(folder.resolve("start.npy"), model(1, false));
        Npy.write(folder.resolve("truth.npy"), model(1, true));
        AtomicFile.writeString(folder.resolve("job.toml"), JOB);
    }

    /** Water over a gradient, in units of so many m/s. The truth has a fast lens. */
    static NdArray model(double unit, boolean truth) {
        return new NdArray(SHAPE, Floats.of(SHAPE[0] * SHAPE[1], node -> {
            int x = node / SHAPE[1];
            int z = node % SHAPE[1];
            double lens = truth ? 200 * Math.exp(-Math.pow((x - 25) / 6.0, 2) - Math.pow((z - 9) / 3.0, 2)) : 0;
            return (z < 3 ? 1500 : 1600 + 30 * z + lens) / unit;
        }));
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) {
        AtomicFile.writeString(path(name), text);
    }

    String read(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    double[] values(String name) {
        return Floats.widen(ModelFile.read(path(name), null).values(), 1);
    }

    JsonNode summary(String run) {
        return new JsonMapper().readTree(read(run + "/summary.json"));
    }

    /** Splits a command at its spaces. An @ stands for this folder, and the device is the CPU unless one is named. */
    Outcome attempt(String command) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String line =
                command.matches("devices|(inspect|convert) .*|.*--device.*") ? command : command + " --device cpu";
        int status = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Pattern.compile(" +")
                        .splitAsStream(line)
                        .map(word -> word.replace("@", folder + "/"))
                        .toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }

    Outcome run(String command) {
        Outcome outcome = attempt(command);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome;
    }

    /** The message of a refusal, which has status 2, shows no stack trace and makes no folder called refused. */
    String refusal(String command) {
        Outcome outcome = attempt(command);
        assertThat(outcome.status()).as(outcome.err()).isEqualTo(2);
        assertThat(outcome.err()).doesNotContain("\tat ");
        assertThat(path("refused")).doesNotExist();
        return outcome.err();
    }

    /** The traces of a job with these overrides. */
    double[] traces(String job, String... overrides) {
        run("model @" + job + " -o @traces --force " + sets(overrides));
        return values("traces/data.npy");
    }

    static String sets(String... overrides) {
        return Stream.of(overrides).map(override -> "--set " + override).collect(Collectors.joining(" "));
    }
}
