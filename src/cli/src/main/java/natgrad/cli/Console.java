package natgrad.cli;

import java.io.PrintWriter;
import java.util.Locale;
import natgrad.seismic.io.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's two streams, with numbers written the same way in every locale. */
@SuppressWarnings("AnnotateFormatMethod")
@Command
public final class Console {
    @Spec
    private CommandSpec spec;

    public void result(String format, Object... arguments) {
        spec.commandLine().getOut().println(Printable.of(String.format(Locale.ROOT, format, arguments)));
    }

    public void note(String format, Object... arguments) {
        err().println(Printable.of(String.format(Locale.ROOT, format, arguments)));
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
