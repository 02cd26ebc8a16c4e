package natgrad.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import natgrad.cli.files.ConvertCommand;
import natgrad.cli.files.InspectCommand;
import natgrad.cli.reproduce.ReproduceCommand;
import natgrad.core.InputException;
import natgrad.core.NotFiniteException;
import natgrad.kernels.DeviceException;
import natgrad.seismic.cluster.RankFailedException;
import natgrad.seismic.engine.HeapWatch;
import natgrad.seismic.io.Printable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command line. Results go to standard output, and progress to standard error. */
@Command(
        name = "natgrad",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        description = "Natural gradient descent for full-waveform inversion. Start with: natgrad demo",
        subcommands = {
            DemoCommand.class,
            ModelCommand.class,
            InvertCommand.class,
            CompareCommand.class,
            MigrateCommand.class,
            PlanCommand.class,
            CheckCommand.class,
            ReproduceCommand.class,
            InspectCommand.class,
            ConvertCommand.class,
            DevicesCommand.class,
            AutoComplete.GenerateCompletion.class
        })
public final class Main {
    private static final int BAD_INPUT = 2;
    static final int FAILURE = 1;

    private Main() {}

    public static void main(String[] arguments) {
        HeapWatch.start();
        System.exit(RankedRun.execute(commandLine(), arguments));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((exception, command, _) -> report(exception, command.getErr()));
    }

    /** Says what went wrong, and returns the exit code. Only a fault of the program itself gets a stack trace. */
    static int report(Throwable fault, PrintWriter err) {
        if (fault instanceof InputException
                || fault instanceof UncheckedIOException
                || fault instanceof DeviceException
                || fault instanceof NotFiniteException) {
            String.valueOf(fault.getMessage()).lines().forEach(line -> err.println("natgrad: " + Printable.of(line)));
        } else if (!(fault instanceof RankFailedException)) {
            fault.printStackTrace(err);
        }
        err.flush();
        return fault instanceof InputException ? BAD_INPUT : FAILURE;
    }

    public static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"natgrad " + version()};
        }
    }
}
