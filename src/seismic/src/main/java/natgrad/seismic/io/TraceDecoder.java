package natgrad.seismic.io;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Decodes traces of one length on one thread. IBM and IEEE floats, the formats of nearly all large files, are converted
 * in short loops over scratch arrays. The compiler vectorises those, but not a loop that reads an int's bits as a float.
 */
final class TraceDecoder {
    private static final int MAGNITUDE = 0x7FFFFFFF;
    private static final int IBM_FRACTION = 0xFFFFFF;
    private static final int FRACTION_BITS = 23;
    private static final int EXPONENT_UNIT = 1 << FRACTION_BITS;

    private final SampleFormat format;
    private final int[] words;
    private final float[] fractions;
    private final float[] scales;

    TraceDecoder(SampleFormat format, int samples) {
        this.format = format;
        words = new int[samples];
        fractions = new float[format == SampleFormat.IBM ? samples : 0];
        scales = new float[fractions.length];
    }

    boolean decodes(SampleFormat other, int samples) {
        return format == other && words.length == samples;
    }

    /** Decodes the trace at byte {@code from}. Returns true if that also showed every sample to be finite. */
    boolean decode(ByteBuffer source, int from, float[] target, int to) {
        if (format == SampleFormat.FLOAT32 || format == SampleFormat.IBM) {
            source.slice(from, words.length * Integer.BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asIntBuffer()
                    .get(words);
            if (source.order() != ByteOrder.nativeOrder()) {
                swap(words);
            }
            if (format == SampleFormat.FLOAT32 && allFinite(words)) {
                copyAsFloats(target, to);
                return true;
            }
            if (format == SampleFormat.IBM && allNormalIbm(words)) {
                convertIbm(target, to);
                return true;
            }
        }
        format.decode(source, from, target, to, words.length);
        return false;
    }

    private static void swap(int[] words) {
        for (int i = 0; i < words.length; i++) {
            words[i] = Integer.reverseBytes(words[i]);
        }
    }

    /** Only the exponent of NaN and infinity carries into the sign when it is raised by one. */
    private static boolean allFinite(int[] words) {
        int signs = 0;
        for (int word : words) {
            signs |= (word & MAGNITUDE) + EXPONENT_UNIT;
        }
        return signs >= 0;
    }

    /** Whether every value is zero or has an exponent at which any fraction gives a normal float32. */
    private static boolean allNormalIbm(int[] words) {
        int signs = 0;
        for (int word : words) {
            int exponent = (word >>> 24) & 127;
            signs |= ((exponent - 39) | (96 - exponent)) & -(word & IBM_FRACTION);
        }
        return signs >= 0;
    }

    /** An IBM float is its fraction times +-2^(4 e - 280). The loops are apart because long ones are not vectorised. */
    private void convertIbm(float[] target, int to) {
        for (int i = 0; i < words.length; i++) {
            fractions[i] = (float) (words[i] & IBM_FRACTION);
        }
        for (int i = 0; i < words.length; i++) {
            int word = words[i];
            // Twice the scale: its exponent field, 4 e - 152, is even and so never infinity's, even beside a zero.
            words[i] = (word & ~MAGNITUDE) | (((word << 1) - (152 << FRACTION_BITS)) & 0x7E000000);
        }
        copyAsFloats(scales, 0);
        for (int i = 0; i < words.length; i++) {
            fractions[i] = 0.5f * fractions[i] * scales[i];
        }
        System.arraycopy(fractions, 0, target, to, words.length);
    }

    private void copyAsFloats(float[] target, int to) {
        MemorySegment.copy(MemorySegment.ofArray(words), ValueLayout.JAVA_FLOAT, 0, target, to, words.length);
    }
}
