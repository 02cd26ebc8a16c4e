package natgrad.seismic;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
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

    /**
     * The largest ratio of densities within the stencil's reach. Its negative weights make stronger contrasts inaccurate, and
     * from about 13 they can make waves grow.
     */
    public static final double STRONGEST_CONTRAST = 5;

    public Domain {
        axes = List.copyOf(axes);
        if (axes.size() != 2 && axes.size() != 3) {
            throw new InputException("The grid has %d axes, but needs x and z, or x, y and z.", axes.size());
        }
        if (density.length > 0) {
            requirePositive("density", axes, density);
        }
    }

    public Domain(Axis x, Axis z) {
        this(List.of(x, z), false, new double[0]);
    }

    public Domain(Axis x, Axis y, Axis z) {
        this(List.of(x, y, z), false, new double[0]);
    }

    /** A letter for each axis. */
    public static String axisNames(int axes) {
        return axes == 2 ? "xz" : "xyz";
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

    /** The node nearest to a position inside the domain. */
    public int nearestNode(double[] position) {
        int node = 0;
        for (int axis = 0; axis < axes.size(); axis++) {
            node = node * axes.get(axis).size()
                    + (int) Math.round(axes.get(axis).index(position[axis]));
        }
        return node;
    }

    /** Whether a node's value carries on into an absorbing layer. */
    public boolean isEdge(int node) {
        int rest = node;
        for (int axis = axes.size() - 1; axis >= 0; axis--) {
            int size = axes.get(axis).size();
            int index = rest % size;
            if (index == size - 1 || (index == 0 && !(freeSurface && axis == axes.size() - 1))) {
                return true;
            }
            rest /= size;
        }
        return false;
    }

    /** The position of a column's first node, on axes with depth last. */
    public static double[] top(List<Axis> axes, int column) {
        double[] position = new double[axes.size()];
        int rest = column;
        for (int axis = axes.size() - 2; axis >= 0; axis--) {
            position[axis] = axes.get(axis).position(rest % axes.get(axis).size());
            rest /= axes.get(axis).size();
        }
        position[axes.size() - 1] = axes.getLast().origin();
        return position;
    }

    /** A node's position, in words. */
    public String place(int node) {
        return place(axes, node);
    }

    private static String place(List<Axis> axes, int node) {
        StringJoiner positions = new StringJoiner(", ");
        StringJoiner indexes = new StringJoiner(", ", " (node ", ")");
        for (int axis = 0; axis < axes.size(); axis++) {
            Axis along = axes.get(axis);
            int index = node / Axis.nodes(axes.subList(axis + 1, axes.size())) % along.size();
            positions.add(String.format(
                    Locale.ROOT, "%s = %,.1f m", axisNames(axes.size()).charAt(axis), along.position(index)));
            indexes.add(Integer.toString(index));
        }
        return positions.toString() + indexes;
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
                            role, axisNames(axes.size()).charAt(axis), position[axis], along.origin(), along.last());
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
