package natgrad.kernels;

import java.util.List;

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
}
