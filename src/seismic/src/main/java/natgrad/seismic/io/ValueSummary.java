package natgrad.seismic.io;

import java.util.Map;
import java.util.function.Function;

/** The range, mean and faults of an array whose values arrive in blocks, in C order. */
final class ValueSummary {
    private final int[] shape;
    private long seen;
    private long notFinite;
    private long firstNotFinite;
    private long zeroRows;
    private boolean rowIsZero = true;
    private int column;
    private float min = Float.POSITIVE_INFINITY;
    private float max = Float.NEGATIVE_INFINITY;
    private double sum;
    private double squares;

    ValueSummary(int[] shape) {
        this.shape = shape;
    }

    void add(float[] values) {
        int rowLength = shape.length == 0 ? 1 : shape[shape.length - 1];
        for (float value : values) {
            if (Float.isFinite(value)) {
                min = Math.min(min, value);
                max = Math.max(max, value);
                sum += value;
                squares += (double) value * value;
            } else if (notFinite++ == 0) {
                firstNotFinite = seen;
            }
            seen++;
            rowIsZero &= value == 0;
            if (++column == rowLength) {
                zeroRows += rowIsZero ? 1 : 0;
                rowIsZero = true;
                column = 0;
            }
        }
    }

    long zeroRows() {
        return zeroRows;
    }

    /** Adds to the facts. {@code position} words an index as the file's users count. */
    void describe(Map<String, String> facts, Function<int[], String> position) {
        long finite = seen - notFinite;
        if (finite > 0) {
            facts.put("values", min + " to " + max);
            facts.put("mean", Float.toString((float) (sum / finite)));
            facts.put("rms", Float.toString((float) Math.sqrt(squares / finite)));
        }
        if (notFinite > 0) {
            int[] index = new int[shape.length];
            long rest = firstNotFinite;
            for (int axis = shape.length - 1; axis >= 0; axis--) {
                index[axis] = (int) (rest % shape[axis]);
                rest /= shape[axis];
            }
            facts.put("NaN or infinite", notFinite + ", the first at " + position.apply(index));
        }
    }
}
