package natgrad.kernels.tornado;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import uk.ac.manchester.tornado.api.AccessorParameters;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;

/**
 * Compiles each Java kernel once in a process. Left to itself, TornadoVM compiles every task of every plan, although
 * most are the same few methods. So we keep the CUDA or OpenCL source that it generates for a kernel, and hand that
 * back to it as a "prebuilt task".
 */
final class KernelCache {
    private static final Pattern ENTRY = Pattern.compile("(?:__kernel|__global__) void (\\w+)");
    private static final Long NULL_POINTER = 0L;
    private static final Map<List<Object>, Source> SOURCES = new HashMap<>();

    private record Source(String entry, Path file) {}

    private KernelCache() {}

    /**
     * Appends a task to a graph, from a source that is already compiled. The kernel must not ask an array for its size.
     *
     * @param written the arguments that TornadoVM must know to be written
     */
    static void append(
            TaskGraph graph, TornadoDevice device, TaskPackage task, WorkerGrid grid, Predicate<Object> written) {
        Object[] methodAndArguments = task.getTaskParameters();
        List<Object> key = new ArrayList<>(List.of(device, methodAndArguments[0].getClass()));
        AccessorParameters arguments = new AccessorParameters(methodAndArguments.length - 1);
        for (int i = 1; i < methodAndArguments.length; i++) {
            Object argument = methodAndArguments[i];
            key.add(constants(argument));
            // The source has a shape's fields as constants, so it needs no copy of the shape on the device.
            arguments.set(
                    i - 1,
                    argument instanceof Shape ? NULL_POINTER : argument,
                    written.test(argument) ? Access.READ_WRITE : Access.READ_ONLY);
        }
        synchronized (Graphs.COMPILER) {
            Source source = SOURCES.computeIfAbsent(key, _ -> compile(device, task, grid));
            graph.prebuiltTask(task.getId(), source.entry, source.file.toString(), arguments);
        }
    }

    /** What TornadoVM compiles in of an argument: a number's value, a shape's fields, and nothing of an array. */
    private static Object constants(Object argument) {
        return switch (argument) {
            case Number number -> number;
            case Shape shape ->
                Arrays.stream(Shape.class.getDeclaredFields())
                        .filter(field -> !Modifier.isStatic(field.getModifiers()))
                        .map(field -> read(field, shape))
                        .toList();
            default -> argument.getClass();
        };
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError("A shape has a private field", e);
        }
    }

    private static Source compile(TornadoDevice device, TaskPackage task, WorkerGrid grid) {
        TaskGraph graph = new TaskGraph("compile").addTask(task);
        try (TornadoExecutionPlan plan = new TornadoExecutionPlan(graph.snapshot())) {
            Files.writeString(TornadoSettings.PRINTED_KERNEL, "");
            plan.withDevice(device)
                    .withGridScheduler(new GridScheduler("compile." + task.getId(), grid))
                    .withPrintKernel()
                    .withPreCompilation();
            String source = Files.readString(TornadoSettings.PRINTED_KERNEL);
            String entry = ENTRY.matcher(source)
                    .results()
                    .findFirst()
                    .orElseThrow(
                            () -> new IllegalStateException(
                                    "TornadoVM printed no kernel. Start it through Natgrad, with tornado.print.kernel.dir unset."))
                    .group(1);
            return new Source(entry, Files.writeString(TornadoSettings.temporaryFile(), source));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot keep a compiled kernel: " + e.getMessage(), e);
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("The compiler's plan could not be closed.", e);
        }
    }
}
