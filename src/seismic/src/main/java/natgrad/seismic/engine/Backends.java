package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.kernels.Backend;
import natgrad.kernels.BackendProvider;
import natgrad.kernels.DeviceGroup;

/** The devices on this machine. */
public final class Backends {
    public static final String AUTO = "auto";

    /** The system property in which the launcher says why it started the JVM without TornadoVM. */
    private static final String NO_SDK = "natgrad.noSdk";

    private static final String CPU = "cpu";

    private Backends() {}

    public static List<Backend> all() {
        return providers().flatMap(provider -> provider.backends().stream()).toList();
    }

    public static Backend cpu() {
        return select(CPU);
    }

    /** The {@link #devices} of these names, as one backend. */
    public static Backend select(String names) {
        return DeviceGroup.of(devices(names), 1);
    }

    /** Why there is no GPU and the one thing to do about it, or how to make the GPU faster. */
    public static Optional<String> gpuAdvice() {
        return providers()
                .flatMap(provider -> provider.advice().stream())
                .findFirst()
                .or(() -> all().size() > 1
                        ? Optional.empty()
                        : Optional.of(System.getProperty(
                                NO_SDK, "A GPU needs TornadoVM's SDK, and this JVM was started without it.")));
    }

    /**
     * Takes ids with commas between them, or one family, or {@code auto}. A family stands for its GPUs, or else its
     * first device, and {@code auto} for the GPUs, or else the CPU. Only the families asked for are started.
     */
    public static List<Backend> devices(String names) {
        if (names.equals(AUTO)) {
            List<Backend> gpus = providers()
                    .flatMap(provider -> provider.automatic().stream())
                    .toList();
            return gpus.isEmpty() ? devices(CPU) : gpus;
        }
        List<Backend> devices = Arrays.stream(names.split(",", -1))
                .flatMap(name -> named(name.strip()).stream())
                .toList();
        List<String> ids = devices.stream().map(Backend::id).toList();
        if (Set.copyOf(ids).size() < ids.size()) {
            throw new InputException("'%s' names a device twice.", names);
        }
        if (ids.size() > 1 && ids.contains(CPU)) {
            throw new InputException("The CPU cannot share a job with other devices, since each gets as many shots.");
        }
        return devices;
    }

    private static List<Backend> named(String name) {
        return providers()
                .filter(provider -> name.startsWith(provider.family()))
                .map(provider -> name.equals(provider.family())
                        ? best(provider)
                        : provider.backends().stream()
                                .filter(backend -> name.equals(backend.id()))
                                .toList())
                .filter(devices -> !devices.isEmpty())
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "There is no device '%s'. Choose from auto, %s.%s",
                        name,
                        all().stream().map(Backend::id).collect(Collectors.joining(", ")),
                        name.startsWith("tornado")
                                ? gpuAdvice().map(advice -> " " + advice).orElse("")
                                : ""));
    }

    private static List<Backend> best(BackendProvider family) {
        List<Backend> gpus = family.automatic();
        return gpus.isEmpty() ? family.backends().stream().limit(1).toList() : gpus;
    }

    private static Stream<BackendProvider> providers() {
        return ServiceLoader.load(BackendProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .sorted(Comparator.comparing(BackendProvider::family));
    }
}
