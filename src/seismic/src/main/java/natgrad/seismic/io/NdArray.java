package natgrad.seismic.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import natgrad.core.InputException;

/** A dense array of any rank in C order: the last axis is the fastest. The arrays are shared, not copied. */
public record NdArray(int[] shape, float[] values) {
    /** The most values that one array can hold. */
    public static final int MAX_VALUES = Integer.MAX_VALUE - 8;

    public NdArray {
        if (count(shape) != values.length) {
            throw new InputException("%d values do not fill the shape %s.", values.length, Arrays.toString(shape));
        }
    }

    /** The array whose axis {@code i} is this one's axis {@code order[i]}. With no order, the axes are reversed. */
    public NdArray transposed(int... order) {
        int rank = shape.length;
        int[] axes = order.length == 0
                ? IntStream.range(0, rank).map(axis -> rank - 1 - axis).toArray()
                : order;
        if (!Arrays.equals(
                Arrays.stream(axes).sorted().toArray(), IntStream.range(0, rank).toArray())) {
            throw new InputException("%s is not an order of %d axes.", Arrays.toString(order), rank);
        }
        int[] sizes = Arrays.stream(axes).map(axis -> shape[axis]).toArray();
        if (Arrays.equals(axes, IntStream.range(0, rank).toArray())) {
            return this;
        }
        NdArray result = new NdArray(sizes, new float[values.length]);
        new Transposition(
                        values,
                        strides(axes),
                        result.values,
                        result.strides(IntStream.range(0, rank).toArray()))
                .copy(0, 0, sizes);
        return result;
    }

    private int[] strides(int[] axes) {
        return Arrays.stream(axes)
                .map(axis -> (int) count(Arrays.copyOfRange(shape, axis + 1, shape.length)))
                .toArray();
    }

    /** Halves a block until it fits the cache, where strides cost nothing. */
    private record Transposition(float[] source, int[] sourceStrides, float[] target, int[] targetStrides) {
        private static final int BLOCK = 4096;

        void copy(int from, int to, int[] sizes) {
            if (count(sizes) <= BLOCK) {
                copy(from, to, sizes, 0);
                return;
            }
            int longest = 0;
            for (int axis = 1; axis < sizes.length; axis++) {
                longest = sizes[axis] > sizes[longest] ? axis : longest;
            }
            int[] part = sizes.clone();
            int half = sizes[longest] / 2;
            part[longest] = half;
            copy(from, to, part);
            part[longest] = sizes[longest] - half;
            copy(from + half * sourceStrides[longest], to + half * targetStrides[longest], part);
        }

        private void copy(int from, int to, int[] sizes, int axis) {
            for (int i = 0; i < sizes[axis]; i++) {
                if (axis == sizes.length - 1) {
                    target[to + i] = source[from + i * sourceStrides[axis]];
                } else {
                    copy(from + i * sourceStrides[axis], to + i * targetStrides[axis], sizes, axis + 1);
                }
            }
        }
    }

    /** The number of values in a shape. It is below 2^59, so that it can be multiplied by a sample's size. */
    static long count(int[] shape) {
        long count = 1;
        for (int size : shape) {
            if (size < 0 || (double) count * size >= 0x1p59) {
                throw new InputException("No array can have the shape %s.", Arrays.toString(shape));
            }
            count *= size;
        }
        return count;
    }

    /** Room for {@code count} values from a file, or a refusal if they cannot be held at once. */
    static float[] allocate(Path file, long count) {
        long limit = Math.min(MAX_VALUES, Runtime.getRuntime().maxMemory() / Float.BYTES / 2);
        if (count > limit) {
            throw InputFile.refusal(
                    file,
                    "cannot hold %,d values at once. The limit is %,d: half of Java's heap, and under 2^31.",
                    count,
                    limit);
        }
        return new float[(int) count];
    }
}
