package natgrad.cli;

import java.util.ArrayList;
import java.util.List;
import natgrad.cli.job.Job;
import natgrad.kernels.Backend;
import natgrad.seismic.cluster.DeviceShare;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.World;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.invert.InversionOptions;
import picocli.CommandLine.Option;

/** Where a command runs. */
public final class DeviceOption {
    @Option(
            names = "--device",
            paramLabel = "DEVICE",
            description =
                    "auto (the faster of the GPUs and the CPU), cpu, tornado, or ids from 'natgrad devices' with commas between them.")
    private String name = Backends.AUTO;

    /** For an inversion. Every rank must call it. */
    Backend select(Job job, InversionOptions options, Console console) {
        return select(new DeviceRace(job, options.solves(), options, World.ranks()), console);
    }

    /** For so many sweeps of all the shots. Each of these ranks must call it. */
    Backend select(Job job, double solves, Ranks ranks, Console console) {
        return select(new DeviceRace(job, solves, null, ranks), console);
    }

    /** Finds the device, and says which it is and why. */
    private Backend select(DeviceRace race, Console console) {
        Backend backend = DeviceShare.of(Backends.devices(name), race.ranks(), World.machine());
        List<String> reasons = new ArrayList<>();
        if (name.equals(Backends.AUTO) && race.ranks().sum(backend.isGpu() ? 1 : 0) > 0) {
            DeviceRace.Winner winner = race.run(Backends.cpu(), backend);
            backend = winner.backend();
            reasons.add(winner.reason());
        }
        if (!name.equals("cpu")) {
            Backends.gpuAdvice().ifPresent(reasons::add);
        }
        console.note("Running on %s (%s).", backend.id(), backend.description());
        reasons.forEach(reason -> console.note("%s", reason));
        return backend;
    }
}
