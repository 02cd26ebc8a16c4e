package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.seismic.Floats;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Runs the manual's programs and job files as a reader would. */
class TutorialsTest {
    private static final Path DOCS = Path.of(System.getProperty("natgrad.root"), "docs");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"own-pde.md, 0.02", "pinns.md, 1e-5", "metrics.md, 1e-6"})
    void theProgramOnThePageReachesItsAccuracy(String page, double error) throws IOException, InterruptedException {
        String output = run(blocks(page, "java").getFirst());
        assertThat(Double.parseDouble(output.substring(output.lastIndexOf(' '))))
                .as(output)
                .isLessThan(error);
    }

    /** The public file is too large to keep here, so layers of the same shape and unit stand in for it. */
    @Test
    void theFirstInversionGoesFromSegyToABetterModel() throws IOException, InterruptedException {
        Workspace workspace = new Workspace(folder);
        int[] shape = {13_601, 2801};
        float[] layers = Floats.of(shape[0] * shape[1], node -> {
            double below = 1.25 * (node % shape[1]) - 460;
            return below < 0 ? 1.5 : 1.6 + 0.2 * Math.floor(below / 250);
        });
        ModelFile.write(
                workspace.path("vp_marmousi-ii.segy"),
                new NdArray(shape, layers),
                List.of(new Axis(shape[0], 1.25), new Axis(shape[1], 1.25)));
        run(blocks("first-inversion.md", "java").getFirst());
        assertThat(Npy.read(workspace.path("truth.npy")).values()[850 * 176 + 36])
                .isEqualTo(1800);

        workspace.write("marmousi2.toml", blocks("first-inversion.md", "toml").getFirst());
        workspace.run("invert @marmousi2.toml -o @run "
                + Workspace.sets("survey.sources.x=[8000,9000]", "survey.duration=1.6", "inversion.solves=12"));
        List<String> history = workspace.read("run/history.csv").lines().toList();
        int column = List.of(history.getFirst().split(",")).indexOf("model_error");
        JsonNode summary = workspace.summary("run");
        assertThat(summary.get("model_error").asDouble())
                .isLessThan(Double.parseDouble(history.get(1).split(",", -1)[column]));
    }

    @Test
    void theJobReferenceOpensWithAJobThatRuns() throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("job.toml", blocks("jobs.md", "toml").getFirst());
        workspace.run("invert @job.toml -o @run "
                + Workspace.sets(
                        "survey.sources.x.count=2",
                        "survey.receivers.x.count=50",
                        "survey.duration=1.2",
                        "inversion.solves=10"));
        assertThat(workspace.summary("run").get("misfit").asDouble()).isLessThan(0.05);
    }

    @Test
    void theFragmentOnFilesCopiesEveryShot() throws IOException, InterruptedException {
        Workspace workspace = new Workspace(folder);
        workspace.run("model @job.toml -o @run --segy");
        run("""
                import natgrad.seismic.io.*;
                void main() throws Exception {
                    Path input = Path.of("run/data.sgy"), output = Path.of("copy.sgy");
                """ + blocks("files.md", "java").getFirst() + "}");
        assertThat(workspace.values("copy.sgy")).isEqualTo(workspace.values("run/data.npy"));
    }

    @Test
    void noOtherJavaIsInTheManual() throws IOException {
        List<String> pageOfEachBlock = new ArrayList<>();
        try (Stream<Path> files = Files.list(DOCS)) {
            for (String page : files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".md"))
                    .toList()) {
                blocks(page, "java").forEach(_ -> pageOfEachBlock.add(page));
            }
        }
        assertThat(pageOfEachBlock)
                .as("Give a new example a test here.")
                .containsExactlyInAnyOrder("own-pde.md", "pinns.md", "metrics.md", "first-inversion.md", "files.md");
    }

    private static List<String> blocks(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(DOCS.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Runs a program in the folder, and returns what it printed. */
    private String run(String program) throws IOException, InterruptedException {
        Path source = Files.writeString(folder.resolve("Tutorial.java"), program);
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        assertThat(java.waitFor()).as(output).isZero();
        return output;
    }
}
