package natgrad.kernels.tornado;

import static java.util.Map.entry;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The system properties that TornadoVM needs for our kernels. It reads them once, as it starts. */
final class TornadoSettings {
    /** Where TornadoVM writes a kernel's source, for {@link KernelCache}. */
    static final Path PRINTED_KERNEL = temporaryFile();

    private static final Map<String, String> PROPERTIES = Map.ofEntries(
            // Otherwise a kernel that fails to compile runs as plain Java, on thread 0 alone.
            entry("tornado.recover.bailout", "false"),
            entry("tornado.compiler.fullInlining", "true"),
            // The default holds about 32 tasks in a graph.
            entry("tornado.tvm.maxbytecodesize", "65536"),
            // Each run of a graph clears a list of this length for each task, and the default has 32,768 entries.
            entry("tornado.max.events", "64"),
            // Each run would look up every argument of every task.
            entry("tornado.check.parameters", "false"),
            // Pinning would give the host's side of each array, which is never used, real memory.
            entry("tornado.cuda.host.pinning", "false"),
            // Puts each array's first element on a cache line.
            entry("tornado.panama.objectHeader", "128"),
            // The plan fits the job to the device, so the runtime's own 4 GB cap only gets in the way.
            entry("tornado.device.memory", "1024GB"),
            // The default adds relaxed maths, which drifts over thousands of steps.
            entry("tornado.opencl.compiler.flags", "-cl-mad-enable -cl-denorms-are-zero -w"),
            entry("tornado.print.kernel.dir", PRINTED_KERNEL.toString()));

    private TornadoSettings() {}

    static void apply() {
        PROPERTIES.forEach(System.getProperties()::putIfAbsent);
        // One of its assertions fails on any device but the first.
        ClassLoader.getSystemClassLoader()
                .setPackageAssertionStatus("uk.ac.manchester.tornado.runtime.interpreter", false);
    }

    /** An empty file, which lasts as long as the process. */
    static Path temporaryFile() {
        try {
            Path file = Files.createTempFile("natgrad-kernel-", "");
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot make a temporary file for the GPU's kernels: " + e.getMessage(), e);
        }
    }
}
