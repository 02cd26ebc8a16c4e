package natgrad.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import natgrad.core.InputException;
import natgrad.seismic.cluster.Failure;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.World;
import picocli.CommandLine;

/** Runs a command as one of the ranks that a launcher started, or alone. Only the first prints, unless another fails. */
final class RankedRun {
    /** The commands in which every rank takes part. The first rank runs any other by itself, without MPI. */
    private static final Set<String> SHARED = Set.of("demo", "model", "invert", "compare", "migrate", "plan", "fwi");

    private static final Set<String> HELP = Set.of("-h", "--help", "-V", "--version");

    private RankedRun() {}

    /** Returns the exit code, which is the same on every rank. */
    static int execute(CommandLine command, String[] arguments) {
        PrintWriter err = command.getErr();
        if (!isShared(arguments)) {
            return World.isFirstProcess() ? command.execute(arguments) : 0;
        }
        try {
            World.join();
        } catch (InputException e) {
            return Main.report(e, err);
        }
        Ranks ranks = World.ranks();
        StringWriter fault = new StringWriter();
        if (!ranks.isFirst()) {
            follow(command, new PrintWriter(fault));
        }
        int exitCode;
        try {
            exitCode = command.execute(arguments);
        } catch (Error e) {
            exitCode = Main.report(e, ranks.isFirst() ? err : new PrintWriter(fault));
        }
        Optional<Failure> failure = World.leave(exitCode, first -> {
            if (first.rank() == ranks.rank() && !ranks.isFirst()) {
                err.println("natgrad: Rank " + first.rank() + " failed.");
                err.print(fault);
            } else if (first.equals(Failure.OUT_OF_STEP) && ranks.isFirst()) {
                err.println("natgrad: The ranks fell out of step. Give them all the same command, files and version.");
            }
            err.flush();
        });
        return failure.map(Failure::exitCode).orElse(0);
    }

    private static void follow(CommandLine command, PrintWriter fault) {
        PrintWriter silence = new PrintWriter(Writer.nullWriter());
        command.setOut(silence)
                .setErr(silence)
                .setExecutionExceptionHandler((exception, _, _) -> Main.report(exception, fault));
    }

    private static boolean isShared(String[] arguments) {
        List<String> words = List.of(arguments);
        return words.stream()
                        .dropWhile("reproduce"::equals)
                        .findFirst()
                        .filter(SHARED::contains)
                        .isPresent()
                && words.stream().takeWhile(word -> !word.equals("--")).noneMatch(HELP::contains);
    }
}
