package natgrad.seismic.wave;

import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.kernels.Backend;
import natgrad.kernels.BackendProvider;

/** The devices on this machine. */
public final class Backends {
    public static final String HOW_TO_GET_A_GPU =
            "A GPU needs its OpenCL driver and TornadoVM's SDK: sdk install tornadovm 5.2.0-jdk25-opencl";

    private static final Set<String> CHECKED = ConcurrentHashMap.newKeySet();

    private Backends() {}

    public static List<Backend> all() {
        return providers().flatMap(provider -> provider.backends().stream()).toList();
    }

    public static Backend cpu() {
        return select("cpu");
    }

    /**
     * The device with this id, or a family's best. {@code auto} is a GPU if there is one, and otherwise the CPU.
     * Only the family asked for is started. A GPU must first agree with the CPU on a tiny problem.
     */
    public static Backend select(String name) {
        Backend backend = find(name);
        if (backend.isGpu() && !CHECKED.contains(backend.id())) {
            DeviceCheck.requireAgreement(backend);
            CHECKED.add(backend.id());
        }
        return backend;
    }

    /** As {@link #select}, without the check. */
    public static Backend find(String name) {
        if (name.equals("auto")) {
            return all().stream().filter(Backend::isGpu).findFirst().orElseGet(Backends::cpu);
        }
        return providers()
                .filter(provider -> name.startsWith(provider.family()))
                .flatMap(provider -> provider.backends().stream()
                        .filter(backend -> name.equals(provider.family()) || name.equals(backend.id())))
                .max(Comparator.comparing(Backend::isGpu))
                .orElseThrow(() -> new InputException(
                        "There is no device '%s'. Choose from auto, %s.%s",
                        name,
                        all().stream().map(Backend::id).collect(Collectors.joining(", ")),
                        name.startsWith("tornado") ? " " + HOW_TO_GET_A_GPU : ""));
    }

    private static Stream<BackendProvider> providers() {
        return ServiceLoader.load(BackendProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .sorted(Comparator.comparing(BackendProvider::family));
    }
}
