package natgrad.kernels.tornado;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import natgrad.kernels.Backend;
import natgrad.kernels.BackendProvider;

/** TornadoVM's devices, where the JVM was started with its runtime. This class loads without it. */
public final class TornadoProvider implements BackendProvider {
    /** TornadoVM reads these once, as it starts. */
    private static final Map<String, String> SETTINGS = Map.of(
            // Otherwise a kernel that fails to compile runs as plain Java, on thread 0 alone.
            "tornado.recover.bailout",
            "false",
            "tornado.compiler.fullInlining",
            "true",
            // The default holds about 32 tasks in a graph.
            "tornado.tvm.maxbytecodesize",
            "65536",
            // Each run of a graph clears a list of this length for each task, and the default has 32,768 entries.
            "tornado.max.events",
            "64",
            // Pinning would give the host's side of each array, which is never used, real memory.
            "tornado.cuda.host.pinning",
            "false",
            // Puts each array's first element on a cache line.
            "tornado.panama.objectHeader",
            "128",
            // The plan fits the job to the device, so the runtime's own 4 GB cap only gets in the way.
            "tornado.device.memory",
            "1024GB",
            // The default adds relaxed maths, which drifts over thousands of steps.
            "tornado.opencl.compiler.flags",
            "-cl-mad-enable -cl-denorms-are-zero -w");

    @Override
    public String family() {
        return "tornado";
    }

    @Override
    public List<Backend> backends() {
        return start() ? List.copyOf(TornadoBackend.discover()) : List.of();
    }

    @Override
    public List<Backend> automatic() {
        return start() ? TornadoBackend.automatic(TornadoBackend.discover()) : List.of();
    }

    private static boolean start() {
        SETTINGS.forEach(System.getProperties()::putIfAbsent);
        Optional<Module> runtime = ModuleLayer.boot().findModule("tornado.runtime");
        // One of its assertions fails on any device but the first.
        runtime.ifPresent(module -> module.getClassLoader()
                .setPackageAssertionStatus("uk.ac.manchester.tornado.runtime.interpreter", false));
        return runtime.isPresent();
    }
}
