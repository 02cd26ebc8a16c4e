package natgrad.seismic.engine;

import natgrad.core.InputException;
import natgrad.kernels.HostMemory;
import natgrad.kernels.Scheme;

/**
 * How to solve. A zero leaves that choice to the planner.
 *
 * @param order of the stencil: 2, 4, 6 or 8
 * @param stride the background is stored every this many steps
 * @param batch shots advanced together
 * @param memory the most bytes that the process may take, and that it may take on a GPU
 * @param held the bytes of that memory which the program holds throughout, such as its models and data
 * @param compression whether stored wavefields may be rounded to 16 bits, where that spares recomputing them
 * @param everyCell whether to advance also the cells that cannot affect a trace
 */
public record Numerics(
        int order,
        double timeStep,
        int stride,
        int batch,
        long memory,
        long held,
        boolean compression,
        boolean everyCell) {
    public static final Numerics AUTOMATIC = new Numerics(8, 0, 0, 0, 0, 0, false, false);

    public Numerics {
        if (order < 2 || order > 2 * Scheme.HALO || order % 2 != 0) {
            throw new InputException("The order must be 2, 4, 6 or 8, not %d.", order);
        }
        if (!(timeStep >= 0) || stride < 0 || batch < 0 || memory < 0 || held < 0) {
            throw new InputException("The time step, stride, batch and memory cannot be negative.");
        }
    }

    public Numerics withOrder(int order) {
        return new Numerics(order, timeStep, stride, batch, memory, held, compression, everyCell);
    }

    public Numerics withTimeStep(double timeStep) {
        return new Numerics(order, timeStep, stride, batch, memory, held, compression, everyCell);
    }

    public Numerics withStride(int stride) {
        return new Numerics(order, timeStep, stride, batch, memory, held, compression, everyCell);
    }

    public Numerics withBatch(int batch) {
        return new Numerics(order, timeStep, stride, batch, memory, held, compression, everyCell);
    }

    public Numerics withMemory(long memory) {
        return new Numerics(order, timeStep, stride, batch, memory, held, compression, everyCell);
    }

    public Numerics holding(long held) {
        return new Numerics(order, timeStep, stride, batch, memory, held, compression, everyCell);
    }

    /** The bytes that the process may take: never more than the machine has. */
    public long limit() {
        return memory > 0 ? Math.min(memory, HostMemory.total()) : HostMemory.forJob();
    }

    public Numerics withCompression() {
        return new Numerics(order, timeStep, stride, batch, memory, held, true, everyCell);
    }

    public Numerics withEveryCell() {
        return new Numerics(order, timeStep, stride, batch, memory, held, compression, true);
    }
}
