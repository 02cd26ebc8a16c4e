package natgrad.kernels.tornado;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid3D;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.ShortArray;

/**
 * Task graphs that share arrays resident on one device, and may run in any order. TornadoVM keeps arrays in place only
 * if a first graph uploads, uses and persists them all, and every other graph consumes them all. It ignores transfers
 * of such an array, so data comes and goes through staging arrays and copy kernels.
 *
 * <p>Declare the resident arrays, then the graphs, then {@link #start}.
 */
final class Graphs implements AutoCloseable {
    private static final int PREFERRED_GROUP = 128;

    final KernelContext context = new KernelContext();
    final IntArray control;

    /** Threads in a work group: a power of two that the device allows. */
    final int group;

    private final TornadoDevice device;
    private final List<Object> resident = new ArrayList<>();
    private final List<Graph> graphs = new ArrayList<>();
    private final List<WorkerGrid> perShotGrids = new ArrayList<>();
    private final GridScheduler scheduler = new GridScheduler();
    private final Graph first = new Graph();
    private @Nullable TornadoExecutionPlan plan;
    private int launches;

    Graphs(TornadoDevice device, int controlLength) {
        this.device = device;
        this.group = Integer.highestOneBit(
                (int) Math.min(PREFERRED_GROUP, device.getPhysicalDevice().getDeviceMaxWorkGroupSize()[0]));
        this.control = constant(new IntArray(controlLength));
    }

    /** Keeps an array on the device, with the values that it has when the graphs start. */
    <T> T constant(T array) {
        resident.add(array);
        return array;
    }

    FloatArray floats(int length) {
        return constant(new FloatArray(length));
    }

    IntArray ints(int length) {
        return constant(new IntArray(length));
    }

    ShortArray shorts(int length) {
        return constant(new ShortArray(length));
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
        graph.tasks.consumeFromDevice(first.name(), resident.toArray());
        return graph;
    }

    void start() {
        first.tasks.transferToDevice(DataTransferMode.FIRST_EXECUTION, resident.toArray());
        for (Object array : resident) {
            if (array instanceof FloatArray floats) {
                first.tasks.task(first.single(), ArrayKernels::holdFloats, context, floats);
            } else if (array instanceof ShortArray shorts) {
                first.tasks.task(first.single(), ArrayKernels::holdShorts, context, shorts);
            } else {
                first.tasks.task(first.single(), ArrayKernels::holdInts, context, (IntArray) array);
            }
        }
        first.tasks.persistOnDevice(resident.toArray());
        plan = new TornadoExecutionPlan(
                graphs.stream().map(graph -> graph.tasks.snapshot()).toArray(ImmutableTaskGraph[]::new));
        plan.withDevice(device).withGridScheduler(scheduler);
        first.run();
        launches = 0;
    }

    /** Sets how many shots the per-shot tasks launch for. */
    void setShots(int shots) {
        for (WorkerGrid grid : perShotGrids) {
            grid.setGlobalWork(grid.getGlobalWork()[0], grid.getGlobalWork()[1], shots);
        }
    }

    @Override
    public void close() {
        if (plan != null) {
            try {
                // Closing frees the buffers of the selected graphs only.
                plan.withAllGraphs();
                plan.close();
            } catch (TornadoExecutionPlanException e) {
                throw new IllegalStateException("The device's memory could not be freed.", e);
            }
        }
    }

    final class Graph {
        final TaskGraph tasks;
        private final int index = graphs.size();
        private int size;
        private @Nullable IntArray reported;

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
        void reading(Object constants) {
            tasks.transferToDevice(DataTransferMode.FIRST_EXECUTION, constants);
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
            // The plan that withGraph returns collects a result for each run, so it must not be kept.
            Objects.requireNonNull(plan).withGraph(index).execute();
            launches += size;
            if (reported != null && reported.get(0) != launches) {
                throw new IllegalStateException(
                        "%s skipped %d kernel launches, so its results cannot be used. Try --device cpu."
                                .formatted(device.getDeviceName(), launches - reported.get(0)));
            }
        }
    }
}
