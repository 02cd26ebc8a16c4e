package natgrad.core.direction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import natgrad.core.Axis;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** Each metric's matrix, built from its definition with Commons Math and none of the library's code. */
final class Oracle {
    private final List<Axis> axes;
    private final RealVector density;
    private final int size;
    private final List<int[]> edges = new ArrayList<>();

    Oracle(List<Axis> axes, double[] density) {
        this.axes = axes;
        this.density = new ArrayRealVector(density);
        this.size = density.length;
        for (int a = axes.size() - 1, stride = 1;
                a >= 0;
                stride *= axes.get(a--).size()) {
            for (int node = 0; node < size; node++) {
                if (node / stride % axes.get(a).size() + 1 < axes.get(a).size()) {
                    edges.add(new int[] {node, node + stride, a});
                }
            }
        }
    }

    RealMatrix identity() {
        return MatrixUtils.createRealIdentityMatrix(size);
    }

    RealMatrix sobolev(double order) {
        return function(scaledLaplacian(), value -> Math.pow(1 + value, order));
    }

    RealMatrix homogeneous(double order) {
        double smoothest = Arrays.stream(new EigenDecomposition(scaledLaplacian()).getRealEigenvalues())
                .filter(value -> value > 1e-10)
                .min()
                .orElseThrow();
        return function(scaledLaplacian(), value -> Math.pow(Math.max(value, smoothest), order));
    }

    RealMatrix fisherRao() {
        return MatrixUtils.createRealDiagonalMatrix(
                density.map(value -> 1 / value).toArray());
    }

    RealMatrix wasserstein() {
        RealVector ones = new ArrayRealVector(size, 1);
        double mass = density.getL1Norm();
        double length = axes.stream()
                .mapToDouble(a -> a.size() * a.spacing() / 10)
                .max()
                .orElseThrow();
        RealMatrix projection = identity().subtract(density.outerProduct(ones).scalarMultiply(1 / mass));
        RealMatrix inverse = pseudoInverse(laplacian(edge -> (density.getEntry(edge[0]) + density.getEntry(edge[1]))
                / 2
                / Math.pow(axes.get(edge[2]).spacing(), 2)));
        return projection
                .transpose()
                .multiply(inverse)
                .multiply(projection)
                .add(ones.outerProduct(ones).scalarMultiply(length * length / mass));
    }

    /** −(JᵀMJ + λI)⁺ ∇f. */
    static double[] direction(double[][] jacobian, RealMatrix metric, double shift, double[] gradient) {
        RealMatrix j = new Array2DRowRealMatrix(jacobian);
        RealMatrix damping =
                MatrixUtils.createRealIdentityMatrix(gradient.length).scalarMultiply(shift);
        return pseudoInverse(j.transpose().multiply(metric).multiply(j).add(damping))
                .scalarMultiply(-1)
                .operate(gradient);
    }

    private RealMatrix scaledLaplacian() {
        return laplacian(edge -> Math.pow(axes.get(edge[2]).size() / 10.0, 2));
    }

    private RealMatrix laplacian(ToDoubleFunction<int[]> weight) {
        RealMatrix d = new Array2DRowRealMatrix(edges.size(), size);
        for (int row = 0; row < edges.size(); row++) {
            int[] edge = edges.get(row);
            d.setEntry(row, edge[0], -Math.sqrt(weight.applyAsDouble(edge)));
            d.setEntry(row, edge[1], Math.sqrt(weight.applyAsDouble(edge)));
        }
        return d.transpose().multiply(d);
    }

    private static RealMatrix pseudoInverse(RealMatrix symmetric) {
        double floor = 1e-11 * symmetric.getNorm();
        return function(symmetric, value -> value > floor ? 1 / value : 0);
    }

    private static RealMatrix function(RealMatrix symmetric, DoubleUnaryOperator f) {
        EigenDecomposition eigen =
                new EigenDecomposition(symmetric.add(symmetric.transpose()).scalarMultiply(0.5));
        double[] values = Arrays.stream(eigen.getRealEigenvalues()).map(f).toArray();
        return eigen.getV()
                .multiply(MatrixUtils.createRealDiagonalMatrix(values))
                .multiply(eigen.getVT());
    }
}
