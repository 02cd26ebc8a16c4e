package natgrad.kernels.tornado;

import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import natgrad.kernels.DeviceException;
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
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.enums.ProfilerMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoBailoutRuntimeException;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.exceptions.TornadoInternalError;
import uk.ac.manchester.tornado.api.exceptions.TornadoOutOfMemoryException;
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
    private final DummyHostBuffer mirror;
    private final List<Object> constants = new ArrayList<>();
    private final List<Object> working = new ArrayList<>();
    private final List<Graph> graphs = new ArrayList<>();
    private final List<WorkerGrid> perShotGrids = new ArrayList<>();
    private final GridScheduler scheduler = new GridScheduler();
    private final Graph first = new Graph();
    private final IntArray reported = new IntArray(1);
    private @Nullable Graph report;
    private @Nullable TornadoExecutionPlan plan;
    private @Nullable Traffic traffic;
    private int launches;

    Graphs(TornadoDevice device, int controlLength, long longestFloats) {
        this.device = device;
        this.group = Tuning.group(device, PREFERRED_GROUP);
        this.mirror = new DummyHostBuffer(longestFloats * Float.BYTES);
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
        report = graph();
        report.results.add(reported);
        report.tasks.transferToDevice(DataTransferMode.UNDER_DEMAND, reported);
        report.add(createPackage(report.single(), ArrayKernels::report, context, control, reported));
        report.tasks.transferToHost(DataTransferMode.EVERY_EXECUTION, reported);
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
        // OpenCL reports no failed allocation, but then skips the launches that hold the arrays.
        requireAllLaunches();
    }

    /** Each task takes many arrays. Spares make up the number, since one given twice hangs. */
    private void holdAll() {
        Deque<Object> left = new ArrayDeque<>(List.of(resident()));
        Supplier<FloatArray> floats = () -> take(left, FloatArray.class, () -> new FloatArray(1));
        Supplier<IntArray> ints = () -> take(left, IntArray.class, () -> new IntArray(1));
        left.remove(control);
        while (!left.isEmpty()) {
            first.add(createPackage(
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
                    take(left, ShortArray.class, () -> new ShortArray(1))));
        }
    }

    private <T> T take(Deque<Object> arrays, Class<T> type, Supplier<T> spare) {
        Object array = arrays.stream().filter(type::isInstance).findFirst().orElseGet(() -> first.sending(spare.get()));
        arrays.remove(array);
        return type.cast(array);
    }

    private void requireAllLaunches() {
        Objects.requireNonNull(report).run();
        if (reported.get(0) != launches) {
            throw new DeviceException(
                    "%s made %d of %d kernel launches, so its results cannot be used. If its memory is full, give a lower --memory. Otherwise try --device cpu."
                            .formatted(deviceName(), reported.get(0), launches));
        }
    }

    private String deviceName() {
        return device.getPhysicalDevice().getDeviceName().strip();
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
        private final TaskGraph tasks;
        private final int index = graphs.size();
        private final List<Object> results = new ArrayList<>();
        private int size;
        private @Nullable Class<?> kernel;
        private boolean fetches;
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
            String task = "t" + size;
            scheduler.addWorkerGrid(name() + "." + task, grid);
            return task;
        }

        /** Appends a task. A graph's tasks all run one kernel. */
        void add(TaskPackage task) {
            Class<?> method = task.getTaskParameters()[0].getClass();
            if (kernel != null && kernel != method) {
                throw new IllegalArgumentException(
                        "TornadoVM would run the graph's first kernel in place of this one.");
            }
            kernel = method;
            WorkerGrid grid = scheduler.get(name() + "." + task.getId());
            guarded(() -> KernelCache.append(tasks, device, task, grid, this::isWritten));
            size++;
        }

        /**
         * TornadoVM needs to hear of writes only to allocate an array and to order the tasks. Every task writes the
         * control array, which orders them all, and a graph has room for only 1,024 tasks and writes together.
         */
        @SuppressWarnings("ReferenceEquality") // Arrays have no other equality.
        private boolean isWritten(Object argument) {
            return index == 0 || argument == control || results.contains(argument);
        }

        /** Numbers for a kernel to read as it runs. As scalar arguments they would be compiled in. */
        IntArray sizes(int... values) {
            IntArray array = IntArray.fromArray(values);
            tasks.transferToDevice(DataTransferMode.FIRST_EXECUTION, array);
            return array;
        }

        /** Has the driver capture the first run and replay it. Its grids must not change, and all its arrays must be resident. */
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
            copy(staging, target);
            return staging;
        }

        IntArray upload(IntArray target) {
            int size = target.getSize();
            IntArray staging = sending(new IntArray(size));
            add(createPackage(over(size), ArrayKernels::copyInts, context, control, staging, target, sizes(size)));
            return staging;
        }

        void copy(FloatArray from, FloatArray to) {
            int size = to.getSize();
            add(createPackage(over(size), ArrayKernels::copyFloats, context, control, from, to, sizes(size)));
        }

        /** Returns a staging array for the graph's tasks to fill, and for {@link #fetch}. */
        FloatArray result(int length) {
            FloatArray result = new FloatArray(length);
            tasks.transferToDevice(DataTransferMode.UNDER_DEMAND, result);
            results.add(result);
            return result;
        }

        /** Ends the graph by fetching a staging array. Each run then checks that no launch has been skipped. */
        void fetch(FloatArray result) {
            tasks.transferToHost(DataTransferMode.EVERY_EXECUTION, result);
            fetches = true;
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
            if (fetches) {
                requireAllLaunches();
            }
        }

        private void execute() {
            guarded(() -> {
                // The plan that withGraph returns collects a result for each run, so it must not be kept.
                TornadoProfilerResult result =
                        Objects.requireNonNull(plan).withGraph(index).execute().getProfilerResult();
                if (traffic != null) {
                    traffic = traffic.plus(traffic(result));
                }
            });
        }

        private void guarded(Runnable work) {
            try {
                work.run();
            } catch (TornadoOutOfMemoryException e) {
                throw new DeviceException(
                        "%s has run out of memory. Stop the other programs that use it, or give a lower --memory."
                                .formatted(deviceName()),
                        e);
            } catch (TornadoBailoutRuntimeException | TornadoInternalError e) {
                throw new DeviceException(
                        "%s could not compile or launch a kernel. Try --device cpu. TornadoVM said: %s"
                                .formatted(deviceName(), e.getMessage()),
                        e);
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
    }
}
