package natgrad.seismic;

import natgrad.core.Axis;
import natgrad.core.InputException;
import java.util.List;
import natgrad.core.linear.Vectors;
/**
 * Where waves travel. A model on this domain has one value for each node, with the last axis, depth, fastest. Beyond
 * its edges the model goes on unchanged and absorbs.
 *
 * @param freeSurface whether pressure is zero on the shallowest nodes instead
 * @param density a model in any unit, or nothing for constant density
 */
public record Domain(List<Axis> axes, boolean freeSurface, double[] density) {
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

    public double depthOf(int node) {
        return depth().position(node % depth().size());
    }

    public String axisName(int axis) {
        return axis == axes.size() - 1 ? "z" : "x";
    }

    /** Refuses a model of another size, or with a value that is not a positive number. */
    public void requirePositive(String quantity, double[] model) {
        requirePositive(quantity, axes, model);
    }

    private static void requirePositive(String quantity, List<Axis> axes, double[] model) {
        Vectors.requireSize(model, Axis.nodes(axes));
        int depth = axes.getLast().size();
        for (int node = 0; node < model.length; node++) {
            if (!(model[node] > 0) || Double.isInfinite(model[node])) {
                throw new InputException(
                        "The %s is %s at x = %s, z = %s (node %d, %d). Every value must be a positive number.",
                        quantity, model[node], axes.getFirst().position(node / depth),
                        axes.getLast().position(node % depth), node / depth, node % depth);
            }
        }
    }
}
