package natgrad.seismic.io;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Decodes traces of one length on one thread. IBM and IEEE floats, the formats of nearly all large files, are converted
 * and checked as integers in a scratch array: the compiler vectorises those loops, and not loops that mix in floats.
 */
final class TraceDecoder {
    private static final int MAGNITUDE = 0x7FFFFFFF;
    private static final int FRACTION_BITS = 23;
    private static final int EXPONENT_UNIT = 1 << FRACTION_BITS;

    private final SampleFormat format;
    private final int[] words;

    TraceDecoder(SampleFormat format, int samples) {
        this.format = format;
        words = new int[samples];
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
            if (format == SampleFormat.IBM ? ibmToNormalIeee(words) : allFinite(words)) {
                MemorySegment.copy(MemorySegment.ofArray(words), ValueLayout.JAVA_FLOAT, 0, target, to, words.length);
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

    /** Converts exactly, and returns false if a value is too small or too large for a normal float32. */
    private static boolean ibmToNormalIeee(int[] words) {
        int outside = 0;
        for (int i = 0; i < words.length; i++) {
            int word = words[i];
            int fraction = word & 0xFFFFFF;
            int nonZero = -fraction >> 31;
            int shift = Integer.numberOfLeadingZeros(fraction) - 8;
            // 16^(e - 64) times a fraction below 1, as a biased power of 2 times a number from 1 to 2.
            int exponent = ((word >>> 22) & 0x1FC) - 130 - shift;
            outside |= ((exponent - 1) | (254 - exponent)) & nonZero;
            words[i] = (word & ~MAGNITUDE)
                    | (((exponent << FRACTION_BITS) | ((fraction << shift) & (EXPONENT_UNIT - 1))) & nonZero);
        }
        return outside >= 0;
    }
}
