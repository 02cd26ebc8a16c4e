package natgrad.seismic.wave;

import static natgrad.kernels.Scheme.LAYER;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import natgrad.kernels.AxisScheme;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;

/**
 * The scheme in space: stencils, absorbing profiles and density.
 *
 * <p>With p = √ρ u, the operator ρ ∇·(∇p / ρ) becomes √ρ (Δ + V) u, where V = −√ρ Δ(1/√ρ). So density costs the
 * kernels one more term, and scales the weights of sources and receivers.
 */
final class Space {
    /** The layer's peak σ is the larger of these multiples of the slowest and the fastest velocity, over the spacing. */
    private static final double GRAZING_DAMPING = 5.3;

    private static final double NORMAL_DAMPING = 1.6;

    final PaddedGrid grid;

    /** √ρ at each cell, relative to the first node's; empty at constant density. */
    final float[] rootDensity;

    private final Stencil stencil;
    private final List<float[]> potentials;

    Space(Domain domain, int order) {
        this.grid = new PaddedGrid(domain);
        this.stencil = Stencil.ofOrder(order);
        double[] density = domain.density();
        this.rootDensity =
                density.length == 0 ? new float[0] : grid.extend(node -> Math.sqrt(density[node] / density[0]));
        this.potentials =
                IntStream.range(0, grid.shape.length).mapToObj(this::potential).toList();
    }

    private double inverseSquareSpacing(int axis) {
        return Math.pow(grid.unit / grid.domain.axes().get(axis).spacing(), 2);
    }

    private float[] potential(int axis) {
        float[] potential = new float[rootDensity.length];
        int stride = grid.stride(axis);
        boolean mirrored = grid.domain.freeSurface() && stride == 1;
        double scale = inverseSquareSpacing(axis);
        for (int cell = 0; cell < potential.length; cell++) {
            int index = cell / stride % grid.shape[axis];
            double sum = 0;
            for (int d = -stencil.radius(); d <= stencil.radius(); d++) {
                int neighbour =
                        Math.clamp(mirrored ? LAYER + Math.abs(index + d - LAYER) : index + d, 0, grid.shape[axis] - 1);
                sum += stencil.weights()[Math.abs(d)]
                        * (1 - (double) rootDensity[cell] / rootDensity[cell + (neighbour - index) * stride]);
            }
            potential[cell] = (float) (sum * scale);
        }
        return potential;
    }

    /** The longest stable time step at a velocity. */
    double stabilityLimit(double velocity) {
        double largestEigenvalue = 0;
        for (int axis = 0; axis < grid.shape.length; axis++) {
            float lowest = 0;
            for (float value : potentials.get(axis)) {
                lowest = Math.min(lowest, value);
            }
            largestEigenvalue += stencil.symbol(Math.PI) * inverseSquareSpacing(axis) - lowest;
        }
        return 2 * grid.unit / (velocity * Math.sqrt(largestEigenvalue));
    }

    /** The relative error in phase velocity at so many points per wavelength. */
    double dispersion(double pointsPerWavelength) {
        double k = 2 * Math.PI / pointsPerWavelength;
        return Math.abs(Math.sqrt(stencil.symbol(k)) / k - 1);
    }

    List<AxisScheme> axes(VelocityRange range, double timeStep) {
        double strength = Math.max(GRAZING_DAMPING * range.slowest(), NORMAL_DAMPING * range.fastest());
        return IntStream.range(0, grid.shape.length)
                .mapToObj(axis ->
                        axis(axis, strength / grid.domain.axes().get(axis).spacing() * timeStep / 2))
                .toList();
    }

    private AxisScheme axis(int axis, double peak) {
        int size = grid.shape[axis];
        boolean open = !(grid.domain.freeSurface() && axis == grid.shape.length - 1);
        // Cubic, so that a source's or receiver's outer weights feel next to nothing. Edge i lies before node i.
        DoubleUnaryOperator damping = edge ->
                peak * Math.pow(Math.max(0, Math.max(open ? LAYER - edge : 0, edge - (size - LAYER))) / LAYER, 3);
        double scale = inverseSquareSpacing(axis);
        return new AxisScheme(
                Floats.of(stencil.radius() + 1, d -> scale * stencil.weights()[d]),
                Floats.of(size, i -> damping.applyAsDouble(i + 0.5)),
                Floats.of(size, i -> 2 / (1 + damping.applyAsDouble(i + 0.5)) - 1),
                Floats.of(size + 1, i -> 1 - 1 / (1 + damping.applyAsDouble(i))),
                (float) scale,
                potentials.get(axis));
    }

    /** The scheme's c over (vΔt / unit)² at each cell: below 1 in the layers, and 0 on and above a free surface. */
    PaddedGrid.Weights mobility(List<AxisScheme> axes) {
        float[] rows = Floats.of(grid.rows(), row -> {
            double mobility = 1;
            for (int axis = 0; axis < axes.size() - 1; axis++) {
                mobility /= 1 + axes.get(axis).damping()[grid.index(row * grid.depth(), axis)];
            }
            return mobility;
        });
        float[] down = axes.getLast().damping();
        return new PaddedGrid.Weights(
                rows, Floats.of(down.length, z -> grid.domain.freeSurface() && z <= LAYER ? 0 : 1.0 / (1 + down[z])));
    }
}
