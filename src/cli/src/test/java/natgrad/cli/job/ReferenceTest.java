package natgrad.cli.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import natgrad.cli.Main;
import org.junit.jupiter.api.Test;

/** Holds docs/jobs.md to what the program takes. */
class ReferenceTest {
    private static String page(String name) throws IOException {
        return Files.readString(Path.of(System.getProperty("natgrad.root"), name));
    }

    @Test
    void listsExactlyTheKeys() throws IOException {
        Set<String> listed = page("docs/jobs.md")
                .lines()
                .takeWhile(line -> !line.equals("## Results"))
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.substring(0, line.indexOf('|', 1)))
                .flatMap(cell -> Pattern.compile("`((grid|model|survey|data|solver|inversion)\\.[\\w.]+)`")
                        .matcher(cell)
                        .results())
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
        assertThat(listed)
                .containsExactlyInAnyOrderElementsOf(Keys.ALL.stream()
                        .map(key -> key.replaceFirst("\\.(first|step|count)$", "")
                                .replaceFirst("data\\.header\\..*", "data.header.FIELD"))
                        .collect(Collectors.toSet()));
    }

    @Test
    void namesEveryCommandAndTheOptionsOfThoseThatTakeAJob() throws IOException {
        String reference = page("docs/jobs.md");
        Main.commandLine().getSubcommands().forEach((name, command) -> {
            assertThat(reference).contains("`" + name);
            if (command.getCommandSpec().findOption("--set") != null) {
                command.getCommandSpec()
                        .options()
                        .forEach(option -> assertThat(reference).contains(option.longestName()));
            }
        });
    }

    @Test
    void theWalkThroughShowsTheJobThatWasMeasured() throws IOException {
        assertThat(page("docs/own-survey.md")).contains(page("bench/streamer_line.toml"));
    }
}
