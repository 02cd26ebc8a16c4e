package natgrad.cli.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import natgrad.core.InputException;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class FileCommandsTest {
    private static final float[] VALUES = {1500, 1600, 1700, 1800, 1900, 2000};

    @TempDir
    Path folder;

    @BeforeEach
    void saveAModel() {
        Npy.write(folder.resolve("m.npy"), new NdArray(new int[] {2, 3}, VALUES));
    }

    /** Runs a command whose file names are in the temporary folder, and gives all that it printed. */
    private String run(Callable<Integer> command, String arguments) throws Exception {
        var output = new StringWriter();
        new CommandLine(command)
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .parseArgs(Pattern.compile(" ")
                        .splitAsStream(arguments)
                        .map(word -> word.matches("[a-z]+\\..*")
                                ? folder.resolve(word).toString()
                                : word)
                        .toArray(String[]::new));
        assertThat(command.call()).isZero();
        return output.toString();
    }

    @Test
    void aModelSurvivesATourOfTheFormats() throws Exception {
        run(new ConvertCommand(), "m.npy m.sgy --spacing 25,12.5");
        assertThat(run(new ConvertCommand(), "m.sgy m.su")).contains("bytes 1 to 180");
        run(new ConvertCommand(), "m.su m.f32");
        assertThat(run(new ConvertCommand(), "m.f32 back.npy --shape 2x3")).contains("[2, 3]");
        assertThat(folder.resolve("back.npy")).hasSameBinaryContentAs(folder.resolve("m.npy"));
        run(new ConvertCommand(), "m.su little.su --little-endian");
        assertThat(run(new InspectCommand(), "little.su")).contains("little-endian");
        assertThat(run(new InspectCommand(), "m.su --header source_depth=13"))
                .containsIgnoringWhitespaces(
                        "Seismic Unix, big-endian",
                        "traces 2",
                        "samples 3",
                        "interval 12.5 ms",
                        "receiver x 0 to 25 m",
                        "source depth 1 to 2 m",
                        "values 1500.0 to 2000.0");
    }

    @Test
    void aRawFileMayHaveAnotherFormatAndByteOrder() throws Exception {
        Files.write(
                folder.resolve("big.bin"),
                ByteBuffer.allocate(16).putDouble(1500).putDouble(-2).array());
        assertThat(run(new ConvertCommand(), "big.bin out.npy --shape 2 --format float64 --byte-order big"))
                .contains("rounded");
        assertThat(Npy.read(folder.resolve("out.npy")).values()).containsExactly(1500, -2);
        assertThatThrownBy(() -> run(new InspectCommand(), "m.npy --format ibm"))
                .hasMessageContaining("records its own format");
    }

    @Test
    void inspectsAnArray() throws Exception {
        assertThat(run(new InspectCommand(), "m.npy")).containsIgnoringWhitespaces("shape [2, 3]", "mean 1750.0");
    }

    @Test
    void saysWhenTracesHaveNoInterval() throws Exception {
        assertThat(run(new ConvertCommand(), "m.npy m.sgy")).contains("no sample interval");
        assertThat(run(new InspectCommand(), "m.sgy")).containsIgnoringWhitespaces("interval unknown");
    }

    @Test
    void neverOverwritesUnlessForced() throws Exception {
        Path old = Files.writeString(folder.resolve("old.f32"), "old");
        assertThatThrownBy(() -> run(new ConvertCommand(), "m.npy old.f32"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("--force");
        assertThat(old).hasContent("old");
        run(new ConvertCommand(), "m.npy old.f32 --force");
        assertThat(old).hasSize(24);
        assertThatThrownBy(() -> run(new ConvertCommand(), "m.npy m.npy --force"))
                .hasMessageContaining("the input too");
    }

    @Test
    void refusesAnUnknownFormatAndAMissingFile() {
        assertThatThrownBy(() -> run(new ConvertCommand(), "m.npy m.csv"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(".sgy");
        assertThatThrownBy(() -> run(new InspectCommand(), "absent.sgy"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("absent.sgy: no such file");
    }

    @Test
    void aCubeIsFoundAgainInSegy() throws Exception {
        Npy.write(folder.resolve("c.npy"), new NdArray(new int[] {2, 3, 1}, VALUES));
        run(new ConvertCommand(), "c.npy c.sgy --spacing 25,12.5,10");
        assertThat(run(new InspectCommand(), "c.sgy"))
                .containsIgnoringWhitespaces(
                        "cube [2, 3, 1]",
                        "inlines 1 to 2, 25.000 m apart, rising towards the azimuth 90.000",
                        "crosslines 1 to 3, 12.500 m apart, rising towards the azimuth 0.000");
        assertThat(run(new ConvertCommand(), "c.sgy flat.npy")).contains("[6, 1]");
        run(new ConvertCommand(), "c.sgy back.npy --cube");
        assertThat(folder.resolve("back.npy")).hasSameBinaryContentAs(folder.resolve("c.npy"));
        run(new ConvertCommand(), "c.sgy turned.npy --cube --header inline=193 --header crossline=189");
        assertThat(Npy.read(folder.resolve("turned.npy")).values()).containsExactly(1500, 1800, 1600, 1900, 1700, 2000);
    }
}
