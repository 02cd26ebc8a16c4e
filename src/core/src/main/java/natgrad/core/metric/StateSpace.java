package natgrad.core.metric;

import java.util.List;
import natgrad.core.Axis;

/**
 * The layout of a state: {@code slices} functions on one grid, stored one after another, the last axis fastest. A
 * metric treats each slice by itself. A shot gather is one slice per trace, with time as the only axis.
 */
public record StateSpace(int slices, List<Axis> axes) {
    public StateSpace {
        axes = List.copyOf(axes);
    }

    public static StateSpace of(Axis... axes) {
        return new StateSpace(1, List.of(axes));
    }

    public int sliceSize() {
        return Axis.nodes(axes);
    }

    public int size() {
        return Math.multiplyExact(slices, sliceSize());
    }
}
