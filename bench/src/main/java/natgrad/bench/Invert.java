package natgrad.bench;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import natgrad.cli.Main;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the {@code invert} command in this JVM, on the CPU. */
final class Invert {
    private Invert() {}

    /** Returns the run's summary. Each setting is {@code section.key=value}. */
    static JsonNode run(Path job, List<String> settings, Path output) {
        List<String> command = new ArrayList<>(
                List.of("invert", job.toString(), "--device", "cpu", "--force", "-o", output.toString()));
        settings.forEach(setting -> command.addAll(List.of("--set", setting)));
        StringWriter log = new StringWriter();
        if (Main.commandLine()
                        .setOut(new PrintWriter(log))
                        .setErr(new PrintWriter(log))
                        .execute(command.toArray(String[]::new))
                != 0) {
            throw new IllegalStateException(log.toString());
        }
        return new JsonMapper().readTree(output.resolve("summary.json"));
    }
}
