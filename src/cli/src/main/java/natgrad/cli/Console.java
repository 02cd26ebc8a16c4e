package natgrad.cli;

import java.io.PrintWriter;
import java.util.Locale;
import natgrad.seismic.engine.Accuracy;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.io.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's two streams, with numbers written the same way in every locale. */
@SuppressWarnings("AnnotateFormatMethod")
@Command
public final class Console {
    static final double NOTABLE_ERROR = 0.03;

    @Spec
    private CommandSpec spec;

    public void result(String format, Object... arguments) {
        spec.commandLine().getOut().println(Printable.of(String.format(Locale.ROOT, format, arguments)));
    }

    public void note(String format, Object... arguments) {
        err().println(Printable.of(String.format(Locale.ROOT, format, arguments)));
    }

    /** Says so if a plan's traces may be far off. */
    void noteAccuracy(Plan plan) {
        Accuracy accuracy = plan.accuracy();
        if (accuracy.total() > NOTABLE_ERROR) {
            note("The traces may be off by up to %.0f%%, mostly from %s", 100 * accuracy.total(), accuracy.mainCause());
        }
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }
}
