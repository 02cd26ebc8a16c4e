package natgrad.cli.reproduce;

import picocli.CommandLine.Command;

@Command(
        name = "reproduce",
        description = "Redraw the experiments of Nurbekyan, Lei and Yang (2023), as pictures and CSV files.",
        subcommands = {MixtureCommand.class, PinnCommand.class, FwiCommand.class})
public final class ReproduceCommand {}
