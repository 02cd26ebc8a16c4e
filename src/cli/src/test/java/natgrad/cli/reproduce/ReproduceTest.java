package natgrad.cli.reproduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import natgrad.cli.Main;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReproduceTest {
    private static final List<String> METHODS = List.of("gd", "l2", "h1", "h-1", "fisher-rao", "w2");

    @TempDir
    private Path folder;

    private int reproduce(String... arguments) {
        PrintWriter ignored = new PrintWriter(new StringWriter());
        return Main.commandLine()
                .setOut(ignored)
                .setErr(ignored)
                .execute(Stream.of(
                                List.of("reproduce"),
                                List.of(arguments),
                                List.of("-o", folder.resolve("out").toString()))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
    }

    /** Checks that every method lowered a column of a table, and that the pictures can be read. */
    private void assertDescent(String table, String column, String... pictures) throws IOException {
        List<List<String>> rows = Files.readAllLines(folder.resolve("out").resolve(table)).stream()
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        int index = rows.getFirst().indexOf(column);
        for (String method : METHODS) {
            List<Double> values = rows.stream()
                    .filter(row -> row.getFirst().equals(method))
                    .map(row -> Double.valueOf(row.get(index)))
                    .toList();
            assertThat(values.getLast()).as(method).isLessThan(values.getFirst());
        }
        for (String picture : pictures) {
            assertThat(ImageIO.read(folder.resolve("out").resolve(picture).toFile())
                            .getWidth())
                    .isGreaterThan(500);
        }
    }

    @Test
    void mixture() throws IOException {
        assertThat(reproduce("mixture")).isZero();
        assertDescent("paths.csv", "loss", "paths.png", "models.png");
    }

    @Test
    void pinn() throws IOException {
        assertThat(reproduce("pinn", "--seconds", "0.001")).isZero();
        assertDescent("history.csv", "loss", "solutions.png", "history.png");
    }

    @Test
    void fwi() throws IOException {
        double[] truth = Vectors.of(40 * 24, node -> node % 24 < 12 ? 2000 : 2100);
        Npy.write(folder.resolve("truth.npy"), new NdArray(new int[] {40, 24}, Floats.narrow(truth, 1)));
        Npy.write(folder.resolve("start.npy"), new NdArray(new int[] {40, 24}, Floats.of(truth.length, _ -> 2000)));
        Path job = Files.writeString(folder.resolve("job.toml"), """
                [grid]
                axes = ["x", "z"]
                spacing = 20.0
                [model]
                velocity = "start.npy"
                truth = "truth.npy"
                [survey]
                sources = { x = { first = 200.0, step = 400.0, count = 2 }, z = 40.0 }
                receivers = { x = { first = 0.0, step = 40.0, count = 20 }, z = 40.0 }
                wavelet = { ricker = 8.0, delay = 0.15 }
                duration = 0.8
                interval = 0.008
                """);
        assertThat(reproduce("fwi", job.toString(), "--solves", "8", "--device", "cpu"))
                .isZero();
        assertDescent("compare.csv", "misfit", "model.png", "history.png");
    }

    @Test
    void aBadBudgetIsRefusedBeforeAnythingIsWritten() {
        assertThat(reproduce("pinn", "--seconds", "0")).isEqualTo(2);
        assertThat(reproduce("fwi", "--solves", "0")).isEqualTo(2);
        assertThat(folder).isEmptyDirectory();
    }
}
