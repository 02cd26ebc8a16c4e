package natgrad.cli.files;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import natgrad.seismic.io.Inspection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "inspect",
        mixinStandardHelpOptions = true,
        description = "Show what is in a SEG-Y, SU, SEG-2, .npy or raw file.")
public final class InspectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "A data or model file, or a folder or pattern of shot files.")
    private Path file;

    @Mixin
    private ReadOptions options;

    @Override
    public Integer call() {
        Inspection inspection = Inspection.of(file, options.overrides(), options.shape);
        PrintWriter out = spec.commandLine().getOut();
        int width = inspection.facts().keySet().stream()
                .mapToInt(String::length)
                .max()
                .orElseThrow();
        inspection
                .facts()
                .forEach((label, value) -> out.println(label + " ".repeat(width + 2 - label.length()) + value));
        if (!inspection.text().isEmpty()) {
            out.println();
            inspection.text().forEach(out::println);
        }
        out.flush();
        return 0;
    }
}
