package natgrad.core.metric;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Differences.Edge;

/** The operators of {@link Wasserstein} at one state. They are safe to apply from several threads. */
final class Transport {
    private final double[] state;
    private final int size;
    private final List<Edge> edges;
    private final boolean conservesMass;
    private final double massLength;
    private final double[] masses;
    private final List<WeightedPoisson> solvers;

    Transport(StateSpace space, double[] state, Differences differences) {
        List<Axis> axes = space.axes();
        this.state = state;
        this.size = space.sliceSize();
        this.edges = differences.on(axes);
        this.conservesMass = edges.stream().noneMatch(Edge::leavesGrid);
        this.massLength = Vectors.maxAbs(Lengths.on(axes));
        this.masses = Vectors.of(space.slices(), slice -> Vectors.sum(state, slice * size, (slice + 1) * size));
        boolean line = axes.size() == 1 && differences.equals(Differences.NO_FLUX);
        this.solvers = IntStream.range(0, space.slices())
                .mapToObj(slice -> line
                        ? WeightedPoisson.onLine(
                                state, slice * size, size, axes.getFirst().spacing())
                        : WeightedPoisson.onEdges(
                                edges,
                                Arrays.copyOfRange(state, slice * size, (slice + 1) * size),
                                WeightedPoisson.MOST_BAND_ENTRIES / space.slices()))
                .toList();
    }

    /** With R = (Lᵀ)⁺, which needs no solve, M⁻¹ = RᵀR and so L = RM. */
    MetricTensor tensor() {
        LinearOperator metric = LinearOperator.symmetric(state.length, this::apply);
        int rows = Math.multiplyExact(masses.length, edges.size() + 1);
        LinearOperator gradient = LinearOperator.of(
                rows,
                state.length,
                g -> {
                    double[] result = new double[rows];
                    forEachGradientEntry((row, node, entry) -> result[row] += entry * g[node]);
                    return result;
                },
                y -> {
                    double[] result = new double[state.length];
                    forEachGradientEntry((row, node, entry) -> result[node] += entry * y[row]);
                    return result;
                });
        return new MetricTensor(metric, gradient.times(metric), gradient);
    }

    private double[] apply(double[] change) {
        double[] result = new double[change.length];
        double[] z = new double[size];
        for (int slice = 0; slice < masses.length; slice++) {
            int start = slice * size;
            double growth = conservesMass ? Vectors.sum(change, start, start + size) / masses[slice] : 0;
            for (int i = 0; i < size; i++) {
                z[i] = change[start + i] - growth * state[start + i];
            }
            solvers.get(slice).solve(z);
            double weighted = 0;
            for (int i = 0; i < size; i++) {
                weighted += state[start + i] * z[i];
            }
            double level = conservesMass ? massLength * massLength * growth - weighted / masses[slice] : 0;
            for (int i = 0; i < size; i++) {
                result[start + i] = z[i] + level;
            }
        }
        return result;
    }

    private interface EntryVisitor {
        void visit(int row, int node, double entry);
    }

    /** R is diag(√ρ) D on each slice, above the row ρᵀ / (ℓ√Σρ). */
    private void forEachGradientEntry(EntryVisitor visitor) {
        int row = 0;
        for (int slice = 0; slice < masses.length; slice++) {
            int start = slice * size;
            for (Edge edge : edges) {
                double entry = Math.sqrt(edge.density(state, start)) / edge.length();
                if (edge.from() != Differences.GHOST) {
                    visitor.visit(row, start + edge.from(), -entry);
                }
                if (edge.to() != Differences.GHOST) {
                    visitor.visit(row, start + edge.to(), entry);
                }
                row++;
            }
            double scale = 1 / (massLength * Math.sqrt(masses[slice]));
            for (int i = start; conservesMass && i < start + size; i++) {
                visitor.visit(row, i, scale * state[i]);
            }
            row++;
        }
    }
}
