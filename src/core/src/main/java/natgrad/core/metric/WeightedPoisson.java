package natgrad.core.metric;

import java.util.List;
import java.util.function.UnaryOperator;
import natgrad.core.InputException;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Solution;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.SymmetricSparse;
import natgrad.core.metric.Differences.Edge;

/**
 * Solves Dᵀ diag(ρ) D φ = z on one slice. Where D ignores constants, z must sum to zero and φ is held at zero on the
 * densest node: rounding errors then drain where they cost least, however thin the tails of ρ are.
 */
interface WeightedPoisson {
    /** The most entries in a banded factor, 256 MiB. Wider grids go to CG. */
    long MOST_BAND_ENTRIES = 1 << 25;

    double CG_TOLERANCE = 1e-14;

    /** Overwrites z with φ. */
    void solve(double[] z);

    /** Along one axis with no flux: the flux is a running sum of z, and φ a running sum of flux over density. */
    static WeightedPoisson onLine(double[] state, int start, int size, double spacing) {
        int peak = densest(state, start, size);
        double scale = 2 * spacing * spacing;
        return z -> {
            double flux = 0;
            for (int i = 0; i < peak; i++) {
                flux += z[i];
                z[i] = scale * flux / (state[start + i] + state[start + i + 1]);
            }
            flux = 0;
            for (int i = size - 1; i > peak; i--) {
                flux += z[i];
                z[i] = scale * flux / (state[start + i] + state[start + i - 1]);
            }
            z[peak] = 0;
            double potential = 0;
            for (int i = peak - 1; i >= 0; i--) {
                potential += z[i];
                z[i] = potential;
            }
            potential = 0;
            for (int i = peak + 1; i < size; i++) {
                potential += z[i];
                z[i] = potential;
            }
        };
    }

    static WeightedPoisson onEdges(List<Edge> edges, double[] density, long mostBandEntries) {
        int size = density.length;
        SymmetricSparse matrix = new SymmetricSparse(size);
        for (Edge edge : edges) {
            double conductance = edge.density(density, 0) / (edge.length() * edge.length());
            if (!edge.leavesGrid()) {
                matrix.connect(edge.from(), edge.to(), conductance);
            } else if (edge.from() != edge.to()) {
                int inside = Math.max(edge.from(), edge.to());
                matrix.add(inside, inside, conductance);
            }
        }
        if (edges.stream().noneMatch(Edge::leavesGrid)) {
            int peak = densest(density, 0, size);
            matrix.add(peak, peak, size > 1 ? matrix.diagonal()[peak] : 1);
        }
        UnaryOperator<double[]> inverse =
                matrix.bandEntries() <= mostBandEntries ? matrix.inverse()::apply : z -> iterate(matrix, z);
        return z -> System.arraycopy(inverse.apply(z), 0, z, 0, size);
    }

    private static double[] iterate(SymmetricSparse matrix, double[] z) {
        double[] diagonal = matrix.diagonal();
        Solution solution = new ConjugateGradient(Math.max(z.length, 1000), CG_TOLERANCE)
                .solve(matrix, z, LinearOperator.symmetric(z.length, r -> Vectors.divide(r, diagonal)));
        if (solution.status() != Solution.Status.CONVERGED) {
            throw new InputException(
                    "The W₂ metric's Poisson solve did not converge, as the state nearly vanishes between its peaks."
                            + " Add a small constant to the state.");
        }
        return solution.x();
    }

    private static int densest(double[] state, int start, int size) {
        int peak = 0;
        double largest = 0;
        for (int i = 0; i < size; i++) {
            if (state[start + i] > largest) {
                largest = state[start + i];
                peak = i;
            }
        }
        return peak;
    }
}
