package natgrad.cli;

import natgrad.kernels.Backend;
import natgrad.seismic.cluster.World;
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
        Backend backend =
                Backends.select(name, World.machine().index(), World.machine().ranks());
        console.note("Running on %s (%s).", backend.id(), backend.description());
        if (name.equals("auto") && Backends.all().size() == 1) {
            console.note("%s", Backends.HOW_TO_GET_A_GPU);
        }
        return backend;
    }
}
