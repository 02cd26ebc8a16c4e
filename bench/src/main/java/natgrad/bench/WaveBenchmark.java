package natgrad.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.SplittableRandom;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.seismic.engine.HeapWatch;
import natgrad.seismic.engine.LinearisedModelling;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.invert.WaveProblem;
import natgrad.seismic.misfit.TraceMetrics;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One operation on all of a work's shots, with default settings. Besides operations per second, each reports PDE
 * solves, the cell updates really made, and the nominal ones of the whole grid. Forward and gradient start from a new
 * model each time; Born, adjoint and Gram products reuse the background, as CG does.
 */
@State(Scope.Benchmark)
@Fork(1)
@Warmup(iterations = 1, time = 3)
@Measurement(iterations = 3, time = 1)
public class WaveBenchmark {
    /** A kernel that boxed even one vector in a thousand would allocate more than this for each update. */
    private static final double MOST_BYTES_PER_UPDATE = 0.005;

    /** The traces and images that an operation hands back, as copies of one gather and one model for each sweep. */
    private static final int COPIES = 8;

    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    public enum Operation {
        FORWARD,
        /** Forward on every cell, as if the wave filled the grid. */
        FILLED,
        BORN,
        ADJOINT,
        GRADIENT,
        GRAM
    }

    @Param("HEADLINE")
    public Work work;

    @Param
    public Operation operation;

    @Param("auto")
    public String device;

    @Param("l2")
    public String metric;

    private WaveSolver solver;
    private Runnable task;
    private double excessBytesPerUpdate;

    /** JMH divides these by the time. */
    @State(Scope.Thread)
    @AuxCounters
    public static class Counts {
        public double solves;
        public long updates;
        public double nominalUpdates;

        @Setup(Level.Iteration)
        public void reset() {
            solves = 0;
            updates = 0;
            nominalUpdates = 0;
        }
    }

    @Setup
    public void open() {
        HeapWatch.start();
        double[] velocity = work.velocity();
        double[] change = Vectors.gaussian(velocity.length, new SplittableRandom(1));
        Problem.Need need = switch (operation) {
            case FORWARD, FILLED -> Problem.Need.LOSS;
            case GRADIENT -> Problem.Need.GRADIENT;
            case BORN, ADJOINT, GRAM -> Problem.Need.JACOBIAN;
        };
        solver = work.solver(
                device, operation == Operation.FILLED ? Numerics.AUTOMATIC.withEveryCell() : Numerics.AUTOMATIC, need);
        LinearisedModelling background = solver.in(velocity);
        LinearOperator gram =
                background.gram(TraceMetrics.named(metric, work.survey().wavelet()));
        float[] silence =
                new float[work.survey().gatherSize(work.survey().shots().getFirst())];
        Problem problem = new WaveProblem(solver, _ -> silence);
        task = switch (operation) {
            case FORWARD, FILLED -> () -> solver.in(velocity).model(_ -> {});
            case BORN -> () -> background.born(change);
            case ADJOINT -> () -> background.migrate(true, (_, traces) -> traces);
            case GRADIENT -> () -> problem.evaluate(velocity, need).gradient();
            case GRAM -> () -> gram.apply(change);
        };
        task.run();
    }

    @Benchmark
    public void run(Counts counts) {
        double solves = solver.solves();
        long updates = solver.updates();
        long bytes = THREADS.getTotalThreadAllocatedBytes();
        task.run();
        double sweeps = (solver.solves() - solves) * work.survey().shots().size();
        double handedBack = sweeps
                * COPIES
                * (Double.BYTES * (double) solver.plan().cells()
                        + Float.BYTES
                                * (double) work.survey()
                                        .gatherSize(work.survey().shots().getFirst()));
        excessBytesPerUpdate =
                (THREADS.getTotalThreadAllocatedBytes() - bytes - handedBack) / (solver.updates() - updates);
        counts.solves += solver.solves() - solves;
        counts.updates += solver.updates() - updates;
        counts.nominalUpdates += sweeps * solver.plan().cells() * solver.plan().steps();
    }

    @TearDown
    public void close() {
        solver.close();
        if (solver.plan().backend().id().equals("cpu")
                && metric.equals("l2")
                && excessBytesPerUpdate > MOST_BYTES_PER_UPDATE) {
            throw new IllegalStateException("The kernels allocate " + excessBytesPerUpdate + " bytes for each update.");
        }
    }
}
