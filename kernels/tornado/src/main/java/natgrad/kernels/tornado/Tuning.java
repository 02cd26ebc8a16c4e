package natgrad.kernels.tornado;

import uk.ac.manchester.tornado.api.common.TornadoDevice;

/**
 * How steps are laid on a device.
 *
 * @param run the cells along the slow axis that one thread advances: 1, or a multiple of {@link Reach#GROUP}
 * @param deep a work group's threads in depth
 * @param wide its threads along the next axis
 * @param launches the steps in one graph, an even number
 */
record Tuning(int run, int deep, int wide, int launches) {
    static Tuning of(TornadoDevice device, Sizes sizes) {
        return new Tuning(16, 16, 4, 2);
    }
}
