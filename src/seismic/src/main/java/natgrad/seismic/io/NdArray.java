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
        int[] strides = Arrays.stream(axes)
                .map(axis -> (int) count(Arrays.copyOfRange(shape, axis + 1, rank)))
                .toArray();
        float[] result = new float[values.length];
        int[] index = new int[rank];
        for (int to = 0, from = 0; to < result.length; to++) {
            result[to] = values[from];
            for (int axis = rank - 1; axis >= 0; axis--) {
                if (++index[axis] < sizes[axis]) {
                    from += strides[axis];
                    break;
                }
                index[axis] = 0;
                from -= (sizes[axis] - 1) * strides[axis];
            }
        }
        return new NdArray(sizes, result);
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
