package natgrad.cli;

import natgrad.kernels.Backend;
import natgrad.seismic.wave.Backends;
import picocli.CommandLine.Option;

/** Where a command runs. */
public final class DeviceOption {
    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description = "auto (a GPU if there is one, else the CPU), cpu, tornado, or an id from 'natgrad devices'.")
    private String name = "auto";

    /** Finds the device and says which it is. */
    public Backend select(Console console) {
        Backend backend = Backends.select(name);
        console.note("Running on %s (%s).", backend.id(), backend.description());
        return backend;
    }
}
