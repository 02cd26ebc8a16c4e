package natgrad.core.metric;

import java.util.ArrayList;
import java.util.List;
import natgrad.core.Axis;
import org.jspecify.annotations.Nullable;

/** Gives the edge, if any, that belongs to a node along an axis, where it is number {@code index}. */
interface EdgeRule {
    Differences.@Nullable Edge edge(Axis axis, int index, int node, int stride);

    static List<Differences.Edge> edges(List<Axis> axes, EdgeRule rule) {
        List<Differences.Edge> edges = new ArrayList<>();
        int nodes = Axis.nodes(axes);
        int stride = nodes;
        for (Axis axis : axes) {
            stride /= axis.size();
            for (int node = 0; node < nodes; node++) {
                Differences.Edge edge = rule.edge(axis, node / stride % axis.size(), node, stride);
                if (edge != null) {
                    edges.add(edge);
                }
            }
        }
        return edges;
    }
}
