package natgrad.kernels.tornado;

import uk.ac.manchester.tornado.api.math.TornadoMath;

/**
 * Floats in 16 bits, as a sign and a rounded logarithm, since TornadoVM cannot take a computed float's bits. From
 * 2⁻¹⁰⁰ to 2²⁸ the error is at most 0.14%, against 0.39% for a float's upper half. Anything smaller becomes zero.
 */
final class Codec16 {
    private static final int PER_OCTAVE = 256;
    private static final int ONE = 100 * PER_OCTAVE;
    private static final float SMALLEST = 0x1p-100f;
    private static final float LOG_STEP = 0.6931472f / PER_OCTAVE;

    /** A remainder counts in halves of a float's last place. */
    private static final float FINE = 0x1p24f;

    private Codec16() {}

    static int encode(float value) {
        float logarithm = TornadoMath.log(TornadoMath.max(TornadoMath.abs(value), SMALLEST));
        int code = TornadoMath.min((int) (logarithm * (1 / LOG_STEP) + (ONE + 0.5f)), (int) Short.MAX_VALUE);
        return value < 0 ? -code : code;
    }

    static float decode(int code) {
        float size = TornadoMath.exp((TornadoMath.abs(code) - ONE) * LOG_STEP);
        return TornadoMath.clamp(code, -1, 1) * size;
    }

    /** With these 16 bits more, a code holds a float to its last place. */
    static int remainder(float value, int code) {
        float coarse = decode(code);
        return code == 0 ? 0 : (int) TornadoMath.floor((value - coarse) / coarse * FINE + 0.5f);
    }

    static float decode(int code, int remainder) {
        float coarse = decode(code);
        return coarse + coarse * (remainder * (1 / FINE));
    }
}
