package natgrad.core.problem;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/**
 * weight · Σ c² (√(1 + |∇(θ − reference)|² / c²) − 1) over the nodes of a grid. Slopes well below the corner c are
 * penalised by their square, which smooths. Slopes well above it are penalised by their size, which is total variation
 * and keeps edges sharp. The Hessian holds each node's weight still (lagged diffusivity).
 */
public record Roughness(List<Axis> axes, double[] reference, double weight, double corner) implements Penalty {
    public Roughness {
        Vectors.requireSize(reference, Axis.nodes(axes));
        if (!(weight >= 0) || Double.isInfinite(weight) || !(corner > 0)) {
            throw new InputException("A penalty needs a finite weight of 0 or more, and a positive corner.");
        }
    }

    /** ½ weight · Σ |∇(θ − reference)|². */
    public static Roughness smoothness(List<Axis> axes, double[] reference, double weight) {
        return new Roughness(axes, reference, weight, Double.POSITIVE_INFINITY);
    }

    /** About weight · Σ |∇(θ − reference)|, rounded off at slopes below the corner. */
    public static Roughness totalVariation(List<Axis> axes, double[] reference, double weight, double corner) {
        return new Roughness(axes, reference, weight / corner, corner);
    }

    @Override
    public Term at(double[] parameters) {
        double[] change = Vectors.subtract(parameters, reference);
        double[] squared = new double[change.length];
        forEachEdge((node, next, inverseSquare) ->
                squared[node] += inverseSquare * (change[next] - change[node]) * (change[next] - change[node]));
        double[] stiffness = new double[change.length];
        double value = 0;
        for (int node = 0; node < change.length; node++) {
            double root = Math.sqrt(1 + squared[node] / (corner * corner));
            value += weight * squared[node] / (1 + root);
            stiffness[node] = weight / root;
        }
        LinearOperator hessian = LinearOperator.symmetric(change.length, x -> {
            double[] result = new double[x.length];
            forEachEdge((node, next, inverseSquare) -> {
                double flux = stiffness[node] * inverseSquare * (x[next] - x[node]);
                result[node] -= flux;
                result[next] += flux;
            });
            return result;
        });
        return new Term(value, hessian.apply(change), hessian);
    }

    private interface EdgeAction {
        void accept(int node, int next, double inverseSquareLength);
    }

    private void forEachEdge(EdgeAction action) {
        int block = reference.length;
        for (Axis axis : axes) {
            int stride = block / axis.size();
            double inverseSquare = 1 / (axis.spacing() * axis.spacing());
            for (int start = 0; start < reference.length; start += block) {
                for (int node = start; node < start + block - stride; node++) {
                    action.accept(node, node + stride, inverseSquare);
                }
            }
            block = stride;
        }
    }
}
