package natgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the program on each tutorial page as a reader would. */
class TutorialsTest {
    @ParameterizedTest
    @CsvSource({"own-pde.md, 0.02", "pinns.md, 1e-5"})
    void theProgramOnThePageReachesItsAccuracy(String page, double error, @TempDir Path folder)
            throws IOException, InterruptedException {
        Matcher code = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of(System.getProperty("natgrad.root"), "docs", page)));
        assertThat(code.find()).isTrue();
        Path source = Files.writeString(folder.resolve("Tutorial.java"), code.group(1));
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        assertThat(java.waitFor()).as(output).isZero();
        assertThat(Double.parseDouble(output.substring(output.lastIndexOf(' '))))
                .as(output)
                .isLessThan(error);
    }
}
