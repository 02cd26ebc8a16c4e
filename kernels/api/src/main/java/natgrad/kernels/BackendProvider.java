package natgrad.kernels;

import java.util.List;
import java.util.Optional;

/** A family of backends, found through {@link java.util.ServiceLoader}. */
public interface BackendProvider {
    /** The start of each of its backends' ids. */
    String family();

    /** The family's devices on this machine. Looking for them may start a runtime. */
    List<Backend> backends();

    /** The GPUs that a job should take unless told otherwise. */
    default List<Backend> automatic() {
        return List.of();
    }

    /** Why the family has no GPU and what to do about it, or how to make its GPU faster. */
    default Optional<String> advice() {
        return Optional.empty();
    }
}
