package natgrad.kernels.tornado;

import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.TornadoTargetDevice;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;

/**
 * How steps are laid on a device. The system property {@code natgrad.tornado.NAME} overrides each choice.
 *
 * @param run the cells along the slow axis that one thread advances: 1, 2 or a multiple of {@link ActiveRegion#GROUP}
 * @param deep a work group's threads in depth
 * @param wide its threads along the next axis
 * @param fused whether one launch makes all the steps of a graph, with one work group for each shot
 * @param steps the steps in one graph, an even number
 * @param replay whether the driver captures that graph, and then launches it as one
 */
record Tuning(int run, int deep, int wide, boolean fused, int steps, boolean replay) {
    static final String PREFIX = "natgrad.tornado.";

    /** No API tells how many threads a compute unit keeps in flight. NVIDIA's and AMD's keep about this many. */
    private static final int THREADS_PER_UNIT = 2048;

    private static final int LONGEST_RUN = 32;

    /** One compute unit should step a grid of this size in about the time that OpenCL waits at each launch. */
    private static final int MOST_FUSED_CELLS = 32_768;

    // The steps in a graph. Each run of a graph waits for the device, and a sweep's last one is partly idle.
    private static final int FUSED_STEPS = 512;
    private static final int REPLAYED_STEPS = 64;
    private static final int LAUNCHED_STEPS = 8;

    Tuning {
        if ((run > 2 && run % ActiveRegion.GROUP != 0)
                || steps % 2 != 0
                || Math.min(Math.min(run, steps), Math.min(deep, wide)) < 1) {
            throw new IllegalArgumentException(
                    "Of the %s properties, run must be 1, 2 or a multiple of %d, steps even, and all positive."
                            .formatted(PREFIX + "*", ActiveRegion.GROUP));
        }
    }

    /** The shortest run for every thread that a GPU keeps in flight. */
    static long cellsToFill(TornadoDevice device) {
        return device.getDeviceType() == TornadoDeviceType.GPU
                ? (long) device.getPhysicalDevice().getDeviceMaxComputeUnits() * THREADS_PER_UNIT * ActiveRegion.GROUP
                : 0;
    }

    /** The threads of a work group: a power of two that the device allows. */
    static int group(TornadoDevice device, int wanted) {
        TornadoTargetDevice limits = device.getPhysicalDevice();
        return Integer.highestOneBit((int) Math.min(
                wanted, Math.min(limits.getDeviceMaxWorkGroupSize()[0], limits.getDeviceMaxWorkItemSizes()[0])));
    }

    static Tuning of(TornadoDevice device, Scheme scheme, int batch) {
        boolean replay = device.getTornadoVMBackend() == TornadoVMBackendType.CUDA && flag("replay", true);
        boolean fused = !scheme.isVolume() && flag("fused", !replay && scheme.cells() <= MOST_FUSED_CELLS);
        double fills = (double) batch * scheme.cells() / cellsToFill(device);
        // About half of the cells are out of reach. The rest should still fill the device twice over.
        int run = ActiveRegion.GROUP
                * Integer.highestOneBit((int) Math.clamp(fills / 4, 1, LONGEST_RUN / ActiveRegion.GROUP));
        // No card runs out of registers for a group of this size.
        int group = group(device, 256);
        // One column deep, so that a group lies in a layer or outside it, and its spans are the same.
        int deep = Integer.getInteger(PREFIX + "deep", Math.min(group, Scheme.COLUMN));
        return new Tuning(
                Integer.getInteger(PREFIX + "run", fused ? ActiveRegion.GROUP : run),
                deep,
                Integer.getInteger(PREFIX + "wide", Math.max(1, group / Math.max(1, deep))),
                fused,
                Integer.getInteger(PREFIX + "steps", fused ? FUSED_STEPS : replay ? REPLAYED_STEPS : LAUNCHED_STEPS),
                replay);
    }

    int group() {
        return deep * wide;
    }

    private static boolean flag(String name, boolean otherwise) {
        return Boolean.parseBoolean(System.getProperty(PREFIX + name, String.valueOf(otherwise)));
    }
}
