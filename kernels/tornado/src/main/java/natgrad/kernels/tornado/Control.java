package natgrad.kernels.tornado;

import natgrad.kernels.Scheme;

/**
 * The words of the control array. TornadoVM compiles scalar arguments in as constants, so whatever changes between
 * launches is read from here.
 */
final class Control {
    /** Two words. A step reads the one at its own parity and writes the other, which no thread is reading. */
    static final int CLOCK = 0;

    static final int LAUNCHES = 2;
    static final int SHOTS = 3;

    // The steps to make.
    static final int FIRST = 4;
    static final int END = 5;

    // Each 0 or 1.
    static final int RECORDING = 6;
    static final int BACKWARDS = 7;

    // The depths at which any shot injects.
    static final int SHALLOWEST = 8;
    static final int DEEPEST = 9;

    /** One of the uses below. */
    static final int USE = 10;

    /** Where each window's q lies in the bank, or each array's part of a checkpoint. */
    static final int PLACES = 16;

    // The uses of a bank.
    static final int UNUSED = 0;
    static final int KEEP = 1;
    static final int SCATTER = 2;
    static final int IMAGE = 3;
    static final int RESTORE = 4;

    /** A part of a checkpoint is its first element, the one past its last, and where the first lies in the bank. */
    static final int PART = 3;

    private Control() {}

    static int length(Scheme scheme) {
        return PLACES + Math.max(scheme.windows(), 2 * PART);
    }
}
