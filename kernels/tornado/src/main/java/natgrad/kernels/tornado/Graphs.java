package natgrad.kernels.tornado;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import natgrad.kernels.Traffic;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoProfilerResult;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid3D;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.enums.ProfilerMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoBailoutRuntimeException;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.exceptions.TornadoInternalError;
import uk.ac.manchester.tornado.api.profiler.ProfilerType;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/**
 * Task graphs that share arrays resident on one device, and may run in any order. TornadoVM keeps arrays in place only
 * if a first graph uses and persists them all, and every other graph consumes them all. It ignores transfers of such an
 * array, so data comes and goes through staging arrays and copy kernels.
 *
 * <p>Declare the resident arrays, then the graphs, then {@link #start}.
 */
final class Graphs implements AutoCloseable {
    private static final int PREFERRED_GROUP = 128;

    /** TornadoVM's compiler keeps state in static fields, so one device compiles at a time. */
    static final Object COMPILER = new Object();

    final KernelContext context = new KernelContext();
    final IntArray control;

    /** Threads in a work group, for all but the steps. */
    final int group;

    private final TornadoDevice device;
    private final Mirror mirror;
    private final List<Object> constants = new ArrayList<>();
    private final List<Object> working = new ArrayList<>();
    private final List<Graph> graphs = new ArrayList<>();
    private final List<WorkerGrid> perShotGrids = new ArrayList<>();
    private final GridScheduler scheduler = new GridScheduler();
    private final Graph first = new Graph();
    private @Nullable TornadoExecutionPlan plan;
    private @Nullable Traffic traffic;
    private int launches;

    Graphs(TornadoDevice device, int controlLength, long longestFloats) {
        this.device = device;
        this.group = Tuning.group(device, PREFERRED_GROUP);
        this.mirror = new Mirror(longestFloats * Float.BYTES);
        this.control = constant(new IntArray(controlLength));
    }

    /** Keeps an array on the device, with the values that it has when the graphs start. */
    <T> T constant(T array) {
        constants.add(array);
        return array;
    }

    /** An array that only kernels may touch, and that starts with any values. */
    FloatArray floats(int length) {
        return working(FloatArray.fromSegmentShallow(mirror.of((long) length * Float.BYTES)));
    }

    IntArray ints(int length) {
        return working(IntArray.fromSegmentShallow(mirror.of((long) length * Integer.BYTES)));
    }

    ShortArray shorts(int length) {
        return working(ShortArray.fromSegmentShallow(mirror.of((long) length * Short.BYTES)));
    }

    private <T> T working(T array) {
        working.add(array);
        return array;
    }

    private Object[] resident() {
        return Stream.concat(constants.stream(), working.stream()).toArray();
    }

    /** At least so many threads. A grid that is no multiple of its group would not launch. */
    static WorkerGrid grid(long x, long y, int z, int groupX, int groupY) {
        WorkerGrid grid = new WorkerGrid3D(
                Math.toIntExact(Math.ceilDiv(x, groupX) * groupX),
                Math.toIntExact(Math.ceilDiv(y, groupY) * groupY),
                z);
        grid.setLocalWork(groupX, groupY, 1);
        return grid;
    }

    Graph graph() {
        Graph graph = new Graph();
        graph.tasks.consumeFromDevice(first.name(), resident());
        return graph;
    }

    void start() {
        first.tasks.transferToDevice(DataTransferMode.FIRST_EXECUTION, constants.toArray());
        first.tasks.transferToDevice(DataTransferMode.UNDER_DEMAND, working.toArray());
        holdAll();
        first.tasks.persistOnDevice(resident());
        plan = new TornadoExecutionPlan(
                graphs.stream().map(graph -> graph.tasks.snapshot()).toArray(ImmutableTaskGraph[]::new));
        plan.withDevice(device).withGridScheduler(scheduler);
        for (Graph graph : graphs) {
            if (graph.replayed) {
                plan.withGraph(graph.index).withCUDAGraph();
            }
        }
        first.run();
    }

    /** Each task costs a compilation, so it takes many arrays. Spares make up the number, since one given twice hangs. */
    private void holdAll() {
        Deque<Object> left = new ArrayDeque<>(List.of(resident()));
        Supplier<FloatArray> floats = () -> take(left, FloatArray.class, () -> new FloatArray(1));
        Supplier<IntArray> ints = () -> take(left, IntArray.class, () -> new IntArray(1));
        left.remove(control);
        while (!left.isEmpty()) {
            first.tasks.task(
                    first.single(),
                    ArrayKernels::hold,
                    context,
                    control,
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    floats.get(),
                    ints.get(),
                    ints.get(),
                    ints.get(),
                    ints.get(),
                    take(left, ShortArray.class, () -> new ShortArray(1)));
        }
    }

    private <T> T take(Deque<Object> arrays, Class<T> type, Supplier<T> spare) {
        Object array = arrays.stream().filter(type::isInstance).findFirst().orElseGet(() -> first.sending(spare.get()));
        arrays.remove(array);
        return type.cast(array);
    }

    /** Sets how many shots the per-shot tasks launch for. */
    void setShots(int shots) {
        for (WorkerGrid grid : perShotGrids) {
            grid.setGlobalWork(grid.getGlobalWork()[0], grid.getGlobalWork()[1], shots);
        }
    }

    /** The profiler is one switch for the whole runtime, so no other device may run meanwhile. */
    Traffic profile(Runnable work) {
        traffic = Traffic.NONE;
        Objects.requireNonNull(plan).withProfiler(ProfilerMode.SILENT);
        try {
            work.run();
            return traffic;
        } finally {
            plan.withoutProfiler();
            traffic = null;
        }
    }

    @Override
    public void close() {
        try (mirror) {
            if (plan != null) {
                // Closing frees the buffers of the selected graphs only.
                plan.withAllGraphs();
                plan.close();
            }
        } catch (TornadoExecutionPlanException e) {
            throw new IllegalStateException("The device's memory could not be freed.", e);
        }
    }

    final class Graph {
        final TaskGraph tasks;
        private final int index = graphs.size();
        private int size;
        private @Nullable IntArray reported;
        private boolean replayed;
        private boolean compiled;

        /** How much of the profiler's log, which only grows, has been counted. */
        private int logged;

        private Graph() {
            this.tasks = new TaskGraph(name());
            graphs.add(this);
        }

        private String name() {
            return "g" + index;
        }

        /** Names the next task, which runs on one thread. */
        String single() {
            return on(grid(1, 1, 1, 1, 1));
        }

        /** Names the next task, which runs on at least this many threads. */
        String over(long threads) {
            return on(grid(threads, 1, 1, group, 1));
        }

        /** Names the next task, which runs on at least this many threads for each shot. */
        String overEachShot(long threads) {
            perShotGrids.add(grid(threads, 1, 1, group, 1));
            return on(perShotGrids.getLast());
        }

        /** Names the next task, which runs on this grid. */
        String on(WorkerGrid grid) {
            String task = "t" + size++;
            scheduler.addWorkerGrid(name() + "." + task, grid);
            return task;
        }

        /** Declares an object whose fields the tasks compile in. */
        void reading(Object fields) {
            tasks.transferToDevice(DataTransferMode.FIRST_EXECUTION, fields);
        }

        /** Has the driver capture the first run and replay it. Its grids must not change, nor any array be only written. */
        void replay() {
            replayed = true;
        }

        /** Sends this array to the device on each run, before the tasks that follow. */
        <T> T sending(T array) {
            tasks.transferToDevice(DataTransferMode.EVERY_EXECUTION, array);
            return array;
        }

        /** Returns a staging array, which each run copies into a resident one. */
        FloatArray upload(FloatArray target) {
            FloatArray staging = sending(new FloatArray(target.getSize()));
            tasks.task(
                    over(target.getSize()),
                    ArrayKernels::copyFloats,
                    context,
                    control,
                    staging,
                    target,
                    target.getSize());
            return staging;
        }

        IntArray upload(IntArray target) {
            IntArray staging = sending(new IntArray(target.getSize()));
            tasks.task(
                    over(target.getSize()),
                    ArrayKernels::copyInts,
                    context,
                    control,
                    staging,
                    target,
                    target.getSize());
            return staging;
        }

        /** Ends the graph by fetching a staging array, together with the count of launches that vouches for it. */
        void fetch(FloatArray result) {
            reported = new IntArray(1);
            tasks.task(single(), ArrayKernels::report, context, control, reported);
            tasks.transferToHost(DataTransferMode.EVERY_EXECUTION, result, reported);
        }

        void run() {
            if (compiled) {
                execute();
            } else {
                synchronized (COMPILER) {
                    execute();
                }
                compiled = true;
            }
            launches += size;
            if (reported != null && reported.get(0) != launches) {
                throw new IllegalStateException(
                        "%s skipped kernel launches, so its results cannot be used. Try --device cpu."
                                .formatted(deviceName()));
            }
        }

        private void execute() {
            try {
                // The plan that withGraph returns collects a result for each run, so it must not be kept.
                TornadoProfilerResult result =
                        Objects.requireNonNull(plan).withGraph(index).execute().getProfilerResult();
                if (traffic != null) {
                    traffic = traffic.plus(traffic(result));
                }
            } catch (TornadoBailoutRuntimeException | TornadoInternalError e) {
                throw new IllegalStateException(
                        "%s could not compile or launch a kernel. Try --device cpu.".formatted(deviceName()), e);
            }
        }

        private Traffic traffic(TornadoProfilerResult result) {
            String log = result.getProfileLog().substring(logged);
            logged += log.length();
            return new Traffic(
                    log.lines()
                            .filter(line -> line.contains(ProfilerType.TASK_KERNEL_TIME.name()))
                            .count(),
                    result.getTotalBytesCopyIn(),
                    result.getTotalBytesCopyOut());
        }

        private String deviceName() {
            return device.getPhysicalDevice().getDeviceName().strip();
        }
    }
}
