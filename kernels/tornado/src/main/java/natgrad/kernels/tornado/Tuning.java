package natgrad.kernels.tornado;

import natgrad.kernels.Reach;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.TornadoTargetDevice;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoDeviceType;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;

/**
 * How steps are laid on a device. The system property {@code natgrad.tornado.NAME} overrides each choice.
 *
 * @param run the cells along the slow axis that one thread advances: 1, or a multiple of {@link Reach#GROUP}
 * @param deep a work group's threads in depth
 * @param wide its threads along the next axis
 * @param apart whether the layers have a launch of their own
 * @param steps the steps in one graph, an even number
 * @param replay whether the driver captures that graph, and then launches it as one
 */
record Tuning(int run, int deep, int wide, boolean apart, int steps, boolean replay) {
    static final String PREFIX = "natgrad.tornado.";

    /** No API tells how many threads a compute unit keeps in flight. NVIDIA's and AMD's keep about this many. */
    private static final int THREADS_PER_UNIT = 2048;

    /** A run loads 8 cells before its first, so a longer one would save little. */
    private static final int LONGEST_RUN = 32;

    /** A graph ends with a wait for the device, and each of its launches is compiled by itself. */
    private static final int MOST_TASKS = 8;

    /** A graph that advances this many times the cells that fill the device hides its wait. */
    private static final int FILLS_PER_GRAPH = 128;

    /** So short a record is a test, for which compiling takes longer than running. */
    private static final int FEW_STEPS = 256;

    Tuning {
        if ((run != 1 && run % Reach.GROUP != 0)
                || steps % 2 != 0
                || Math.min(Math.min(run, steps), Math.min(deep, wide)) < 1) {
            throw new IllegalArgumentException(
                    "Of the %s properties, run must be 1 or a multiple of %d, steps even, and all positive."
                            .formatted(PREFIX + "*", Reach.GROUP));
        }
    }

    /** The shortest run for every thread that a GPU keeps in flight. */
    static long cellsToFill(TornadoDevice device) {
        return device.getDeviceType() == TornadoDeviceType.GPU
                ? (long) device.getPhysicalDevice().getDeviceMaxComputeUnits() * THREADS_PER_UNIT * Reach.GROUP
                : 0;
    }

    /** The threads of a work group: a power of two that the device allows. */
    static int group(TornadoDevice device, int wanted) {
        TornadoTargetDevice limits = device.getPhysicalDevice();
        return Integer.highestOneBit((int) Math.min(
                wanted, Math.min(limits.getDeviceMaxWorkGroupSize()[0], limits.getDeviceMaxWorkItemSizes()[0])));
    }

    static Tuning of(TornadoDevice device, Scheme scheme, int batch) {
        long fill = cellsToFill(device);
        double fills = (double) batch * scheme.cells() / fill;
        // About half of the cells are out of reach. The rest should still fill the device twice over.
        int run = Reach.GROUP * Integer.highestOneBit((int) Math.clamp(fills / 4, 1, LONGEST_RUN / Reach.GROUP));
        boolean apart = flag("apart", scheme.isVolume() && fill > 0);
        int mostPairs = scheme.steps() < FEW_STEPS ? 1 : MOST_TASKS / (apart ? 4 : 2);
        int steps = 2 * (int) Math.clamp(Math.ceil(FILLS_PER_GRAPH / fills / 2), 1, mostPairs);
        // In a volume a group's threads share their neighbours along the middle axis, so a wider one loads less.
        int group = group(device, scheme.isVolume() ? 256 : 128);
        // One column deep, so that a group lies in a layer or outside it, and its spans are the same.
        int deep = Integer.getInteger(PREFIX + "deep", Math.min(group, Scheme.COLUMN));
        boolean captures = device.getTornadoVMBackend() == TornadoVMBackendType.CUDA
                || device.getTornadoVMBackend() == TornadoVMBackendType.PTX;
        return new Tuning(
                Integer.getInteger(PREFIX + "run", run),
                deep,
                Integer.getInteger(PREFIX + "wide", Math.max(1, group / Math.max(1, deep))),
                apart,
                Integer.getInteger(PREFIX + "steps", steps),
                captures && flag("replay", true));
    }

    private static boolean flag(String name, boolean otherwise) {
        return Boolean.parseBoolean(System.getProperty(PREFIX + name, String.valueOf(otherwise)));
    }
}
