package natgrad.core.metric;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.InputException;

/** The discrete gradient D of the W₂ metric, as the edges along which mass may move. */
public interface Differences {
    /** Stands for a node outside the grid, where the potential is zero and mass may leave. */
    int GHOST = -1;

    /** Differences between neighbours, weighted by their mean density. No mass crosses the boundary. */
    Differences NO_FLUX = axes -> EdgeRule.edges(
            axes,
            (axis, index, node, stride) -> index + 1 < axis.size()
                    ? new Edge(node, node + stride, axis.spacing(), node, node + stride)
                    : null);

    /** Central differences with zero ghost values, weighted by the density at their centre. */
    Differences CENTRAL = axes -> {
        if (axes.stream().allMatch(axis -> axis.size() % 2 == 1)) {
            throw new InputException("Central differences are singular unless some axis has an even number of nodes.");
        }
        return EdgeRule.edges(
                axes,
                (axis, index, node, stride) -> new Edge(
                        index > 0 ? node - stride : GHOST,
                        index + 1 < axis.size() ? node + stride : GHOST,
                        2 * axis.spacing(),
                        node,
                        node));
    };

    /** The rows of D. They must join every node to a ghost or, if there is none, to every other node. */
    List<Edge> on(List<Axis> axes);

    /** One row of D, (φ[to] − φ[from]) / length, whose density is the mean of those at two nodes. */
    record Edge(int from, int to, double length, int firstDensity, int secondDensity) {
        /** Its density in the slice that begins at {@code start}. */
        double density(double[] state, int start) {
            return (state[start + firstDensity] + state[start + secondDensity]) / 2;
        }

        boolean leavesGrid() {
            return from == GHOST || to == GHOST;
        }
    }
}
