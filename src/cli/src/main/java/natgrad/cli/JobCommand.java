package natgrad.cli;

import picocli.CommandLine.Mixin;

/** The options of every command that runs a job into a folder. */
abstract class JobCommand {
    @Mixin
    JobOptions jobOptions;

    @Mixin
    OutputOptions output;

    @Mixin
    DeviceOption device;

    @Mixin
    Console console;
}
