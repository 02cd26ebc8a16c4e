package natgrad.cli;

import java.util.List;
import natgrad.kernels.Backend;
import natgrad.seismic.engine.Backends;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "devices", description = "List the devices that can propagate waves.")
final class DevicesCommand implements Runnable {
    @Mixin
    private Console console;

    @Override
    public void run() {
        List<Backend> backends = Backends.all();
        List<String> automatic =
                Backends.devices(Backends.AUTO).stream().map(Backend::id).toList();
        for (Backend backend : backends) {
            console.result(
                    "%-12s %s  %5.1f GB  %s%s",
                    backend.id(),
                    backend.isGpu() ? "GPU" : "CPU",
                    backend.memory() / 1e9,
                    backend.description(),
                    automatic.contains(backend.id()) ? "  (auto)" : "");
        }
        Backends.gpuAdvice().ifPresent(advice -> console.note("%s", advice));
    }
}
