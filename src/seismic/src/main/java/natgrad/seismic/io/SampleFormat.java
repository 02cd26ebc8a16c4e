package natgrad.seismic.io;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** The ways in which files store a number. All are read as float32, rounded once. */
public enum SampleFormat {
    IBM(4, 1, ""),
    FLOAT32(4, 5, "f4"),
    FLOAT64(8, 6, "f8"),
    INT8(1, 8, "i1"),
    INT16(2, 3, "i2"),
    INT24(3, 7, ""),
    INT32(4, 2, "i4"),
    INT64(8, 9, "i8"),
    UINT8(1, 16, "u1"),
    UINT16(2, 11, "u2"),
    UINT24(3, 15, ""),
    UINT32(4, 10, "u4"),
    UINT64(8, 12, "u8");

    /** What a unit of the 24-bit fraction is worth, for each sign and base-16 exponent of an IBM float. */
    private static final double[] IBM_UNIT = IntStream.range(0, 256)
            .mapToDouble(top -> Math.scalb(top < 128 ? 1.0 : -1.0, 4 * ((top & 127) - 64) - 24))
            .toArray();

    private final int bytes;
    private final int segyCode;
    private final String numpyCode;

    SampleFormat(int bytes, int segyCode, String numpyCode) {
        this.bytes = bytes;
        this.segyCode = segyCode;
        this.numpyCode = numpyCode;
    }

    public int bytes() {
        return bytes;
    }

    boolean isInteger() {
        return this != IBM && this != FLOAT32 && this != FLOAT64;
    }

    int segyCode() {
        return segyCode;
    }

    static Optional<SampleFormat> ofSegy(int code) {
        return Arrays.stream(values()).filter(format -> format.segyCode == code).findFirst();
    }

    static Optional<SampleFormat> ofNumpy(String code) {
        return Arrays.stream(values())
                .filter(format -> !code.isEmpty() && format.numpyCode.equals(code))
                .findFirst();
    }

    /** Decodes {@code count} samples that start at byte {@code from}, in the buffer's byte order. */
    void decode(ByteBuffer source, int from, float[] target, int to, int count) {
        if (this == FLOAT32) {
            source.slice(from, count * bytes)
                    .order(source.order())
                    .asFloatBuffer()
                    .get(target, to, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            target[to + i] = sample(source, from + bytes * i);
        }
    }

    private float sample(ByteBuffer source, int at) {
        return switch (this) {
            case IBM -> ibm(source.getInt(at));
            case FLOAT32 -> source.getFloat(at);
            case FLOAT64 -> (float) source.getDouble(at);
            case INT8 -> source.get(at);
            case INT16 -> source.getShort(at);
            case INT24 -> (float) (threeBytes(source, at) << 8 >> 8);
            case INT32 -> (float) source.getInt(at);
            case INT64 -> (float) source.getLong(at);
            case UINT8 -> (float) Byte.toUnsignedInt(source.get(at));
            case UINT16 -> (float) Short.toUnsignedInt(source.getShort(at));
            case UINT24 -> (float) threeBytes(source, at);
            case UINT32 -> (float) Integer.toUnsignedLong(source.getInt(at));
            case UINT64 -> {
                long bits = source.getLong(at);
                yield bits >= 0 ? (float) bits : 2 * (float) ((bits >>> 1) | (bits & 1));
            }
        };
    }

    private static float ibm(int bits) {
        return (float) ((bits & 0xFFFFFF) * IBM_UNIT[bits >>> 24]);
    }

    private static int threeBytes(ByteBuffer source, int at) {
        int pair = Short.toUnsignedInt(source.getShort(at));
        int third = Byte.toUnsignedInt(source.get(at + 2));
        return source.order() == ByteOrder.BIG_ENDIAN ? (pair << 8) | third : pair | (third << 16);
    }
}
