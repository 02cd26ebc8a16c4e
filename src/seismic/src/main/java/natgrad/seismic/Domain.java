package natgrad.seismic;

import java.util.List;
import java.util.Locale;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/**
 * Where waves travel. A model on this domain has one value for each node, with the last axis, depth, fastest. Beyond
 * its edges the model goes on unchanged and absorbs.
 *
 * @param freeSurface whether pressure is zero on the shallowest nodes instead
 * @param density a model in any unit, or nothing for constant density
 */
public record Domain(List<Axis> axes, boolean freeSurface, double[] density) {
    /** A point within this share of a cell from a node is on it. */
    public static final double ON_NODE = 1e-6;

    public Domain {
        axes = List.copyOf(axes);
        if (axes.size() != 2) {
            throw new InputException("The grid has %d axes, but waves propagate in 2-D only.", axes.size());
        }
        if (density.length > 0) {
            requirePositive("density", axes, density);
        }
    }

    public Domain(Axis x, Axis z) {
        this(List.of(x, z), false, new double[0]);
    }

    public int nodes() {
        return Axis.nodes(axes);
    }

    public Axis depth() {
        return axes.getLast();
    }

    public double coarsestSpacing() {
        return axes.stream().mapToDouble(Axis::spacing).max().orElseThrow();
    }

    public double depthOf(int node) {
        return depth().position(node % depth().size());
    }

    /** Whether a node's value carries on into an absorbing layer. */
    public boolean isEdge(int node) {
        int depth = depth().size();
        return node < depth
                || node >= nodes() - depth
                || node % depth == depth - 1
                || (node % depth == 0 && !freeSurface);
    }

    /** A node's position, in words. */
    public String place(int node) {
        return place(axes, node);
    }

    private static String place(List<Axis> axes, int node) {
        int x = node / axes.getLast().size();
        int z = node % axes.getLast().size();
        return String.format(
                Locale.ROOT,
                "x = %,.1f m, z = %,.1f m (node %d, %d)",
                axes.getFirst().position(x),
                axes.getLast().position(z),
                x,
                z);
    }

    /** Refuses sources or receivers outside the model or on its free surface. */
    public void requireInside(Spread spread, String role) {
        for (double[] position : spread.positions()) {
            if (position.length != axes.size()) {
                throw new InputException(
                        "A %s has %d coordinates on a grid of %d axes.", role, position.length, axes.size());
            }
            for (int axis = 0; axis < position.length; axis++) {
                Axis along = axes.get(axis);
                double index = along.index(position[axis]);
                if (!(index >= -ON_NODE && index <= along.size() - 1 + ON_NODE)) {
                    throw new InputException(
                            "A %s lies at %s = %,.1f m, outside the model, which spans %,.1f to %,.1f m."
                                    + " Check the units, the coordinate scalar and the grid's origin.",
                            role, axis == 0 ? "x" : "z", position[axis], along.origin(), along.last());
                }
            }
            if (freeSurface && depth().index(position[position.length - 1]) <= ON_NODE) {
                throw new InputException(
                        "A %s lies on the free surface, where the pressure is zero. Give its true depth.", role);
            }
        }
    }

    /** Refuses a model of another size, or with a value that is not a positive number. */
    public void requirePositive(String quantity, double[] model) {
        requirePositive(quantity, axes, model);
    }

    private static void requirePositive(String quantity, List<Axis> axes, double[] model) {
        Vectors.requireSize(model, Axis.nodes(axes));
        for (int node = 0; node < model.length; node++) {
            if (!(model[node] > 0) || Double.isInfinite(model[node])) {
                throw new InputException(
                        "The %s is %s at %s. Every value must be a positive number.",
                        quantity, model[node], place(axes, node));
            }
        }
    }
}
