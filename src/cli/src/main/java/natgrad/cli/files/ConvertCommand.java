package natgrad.cli.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Callable;
import natgrad.core.InputException;
import natgrad.seismic.io.Conversion;
import natgrad.seismic.io.Printable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "convert",
        mixinStandardHelpOptions = true,
        description =
                "Convert among .sgy, .su, .npy and raw (.f32) files, or from SEG-2. A trace file becomes [trace, sample].")
public final class ConvertCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "IN", description = "The file to read, or a folder or pattern of shot files.")
    private Path input;

    @Parameters(index = "1", paramLabel = "OUT", description = "The file to write. Its extension names the format.")
    private Path output;

    @Mixin
    private ReadOptions options;

    @Option(
            names = "--spacing",
            split = ",",
            paramLabel = "METRES",
            description = "Write an array as a depth model with this node spacing: one value, or one for each axis.")
    private double @Nullable [] spacing;

    @Option(names = "--cube", description = "Make a trace file [inline, crossline, sample], with both numbers rising.")
    private boolean cube;

    @Option(names = "--little-endian", description = "Write SU for a build of Seismic Unix without XDR.")
    private boolean littleEndian;

    @Option(names = "--force", description = "Replace OUT if it exists.")
    private boolean force;

    @Override
    public Integer call() throws IOException {
        if (Files.exists(output)) {
            if (Files.exists(input) && Files.isSameFile(input, output)) {
                throw new InputException("%s is the input too. Give the output another name.", Printable.of(output));
            }
            if (!force) {
                throw new InputException(
                        "%s already exists. Give another name, or --force to replace it.", Printable.of(output));
            }
        }
        Conversion.Result result =
                new Conversion(options.overrides(), options.shape, spacing, cube, littleEndian).convert(input, output);
        result.notes().forEach(spec.commandLine().getErr()::println);
        spec.commandLine()
                .getOut()
                .println("Wrote " + Printable.of(output) + ", of shape " + Arrays.toString(result.shape()) + ".");
        return 0;
    }
}
