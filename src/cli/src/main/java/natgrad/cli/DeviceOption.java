package natgrad.cli;

import natgrad.kernels.Backend;
import natgrad.seismic.wave.Backends;
import picocli.CommandLine.Option;

/** Where a command runs. */
public final class DeviceOption {
    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description =
                    "auto (all GPUs, else the CPU), cpu, tornado, or ids from 'natgrad devices' with commas between them.")
    private String name = "auto";

    /** Finds the device and says which it is. */
    public Backend select(Console console) {
        Backend backend = Backends.select(name);
        console.note("Running on %s (%s).", backend.id(), backend.description());
        return backend;
    }
}
