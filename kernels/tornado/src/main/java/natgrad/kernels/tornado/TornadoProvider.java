package natgrad.kernels.tornado;

import java.util.List;
import java.util.Optional;
import natgrad.kernels.Backend;
import natgrad.kernels.BackendProvider;
import org.jspecify.annotations.Nullable;

/** TornadoVM's devices, where the JVM was started with its runtime. This class loads without it. */
public final class TornadoProvider implements BackendProvider {
    private static @Nullable Discovery discovery;

    @Override
    public String family() {
        return "tornado";
    }

    @Override
    public List<Backend> backends() {
        return discover().map(found -> List.<Backend>copyOf(found.devices())).orElse(List.of());
    }

    @Override
    public List<Backend> automatic() {
        return discover().map(found -> found.automatic()).orElse(List.of());
    }

    @Override
    public Optional<String> advice() {
        return discover().flatMap(found -> found.advice());
    }

    /** Once in a process, so that the free memory is what there was before any of our own jobs. */
    private static synchronized Optional<Discovery> discover() {
        if (discovery == null) {
            Driver.present().ifPresent(driver -> discovery = Discovery.of(driver));
        }
        return Optional.ofNullable(discovery);
    }
}
