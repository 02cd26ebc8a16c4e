package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.linear.Vectors;
import natgrad.kernels.AxisScheme;
import natgrad.kernels.GridShot;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.Scheme;
import natgrad.kernels.SparseRows;

/** The scheme as its documentation states it, in float64, on every cell, with no thought for speed. */
final class Oracle {
    private final Scheme scheme;
    private final int axes;
    private final int[] strides;

    /** Each cell's index along each axis. */
    private final int[][] indexes;

    Oracle(Scheme scheme) {
        this.scheme = scheme;
        this.axes = scheme.axes().size();
        this.strides = new int[axes];
        this.indexes = new int[axes][];
        for (int axis = axes - 1, stride = 1; axis >= 0; stride *= axis(axis--).size()) {
            int step = stride;
            int size = axis(axis).size();
            strides[axis] = stride;
            indexes[axis] = IntStream.range(0, scheme.cells())
                    .map(cell -> cell / step % size)
                    .toArray();
        }
    }

    private AxisScheme axis(int axis) {
        return scheme.axes().get(axis);
    }

    double[] gather(GridShot shot, float[] medium) {
        double[] u = new double[scheme.cells()];
        double[] before = u.clone();
        double[] sum = u.clone();
        double[][][] eta = new double[axes][axes][u.length];
        double[][][] psi = new double[axes][2][u.length];
        double[][] records = new double[scheme.steps()][shot.receivers().count()];
        for (int step = 0; step < scheme.steps(); step++) {
            double[] force = new double[u.length];
            double signal = step < shot.signal().length ? shot.signal()[step] : 0;
            forEachTap(
                    shot.sources(), (probe, cell, weight) -> force[cell] += weight * shot.strengths()[probe] * signal);
            for (int axis = 0; axis < axes; axis++) {
                double[] term = operator(u, axis, psi[axis]);
                for (int other = 0; other < axes; other++) {
                    if (other != axis) {
                        stretch(term, other, eta[axis][other]);
                    }
                }
                Arrays.setAll(force, cell -> force[cell] + term[cell]);
            }
            double[] next = new double[u.length];
            for (int cell = 0; cell < u.length; cell++) {
                double x = axis(0).decay()[indexes[0][cell]];
                double y = axes == 3 ? axis(1).decay()[indexes[1][cell]] : 1;
                double z = scheme.down().decay()[indexes[axes - 1][cell]];
                sum[cell] += u[cell];
                next[cell] = (x * y + y * z + z * x - x * y * z) * u[cell]
                        - x * y * z * before[cell]
                        - (1 - x) * (1 - y) * (1 - z) * sum[cell]
                        + medium[cell] * force[cell];
            }
            double[] record = records[step];
            forEachTap(shot.receivers(), (probe, cell, weight) -> record[probe] += weight * next[cell]);
            before = u;
            u = next;
        }
        return Vectors.of(
                shot.receivers().points() * scheme.samples(),
                i -> row(
                        shot.receivers().toPoints(),
                        i / scheme.samples(),
                        probe -> row(scheme.resampler(), i % scheme.samples(), step -> records[step][probe])));
    }

    private void stretch(double[] term, int axis, double[] eta) {
        float[] damping = axis(axis).damping();
        for (int cell = 0; cell < term.length; cell++) {
            double damped = damping[indexes[axis][cell]] * term[cell];
            term[cell] += damped + eta[cell];
            eta[cell] += 2 * damped;
        }
    }

    /** Each cell has ψ for the edge before it, and for the edge after it. */
    private double[] operator(double[] u, int axis, double[][] psi) {
        AxisScheme along = axis(axis);
        double[] term = new double[u.length];
        for (int cell = 0; cell < u.length; cell++) {
            for (int side = 0; side < 2; side++) {
                double gain = along.edgeGain()[indexes[axis][cell] + side];
                double slope = along.edgeWeight() * (at(u, cell, axis, side) - at(u, cell, axis, side - 1));
                double flux = psi[side][cell] - gain * slope;
                psi[side][cell] = (1 - 2 * gain) * flux - gain * slope;
                term[cell] += side == 0 ? -flux : flux;
            }
            for (int d = -scheme.radius(); d <= scheme.radius(); d++) {
                term[cell] += along.weight(Math.abs(d)) * at(u, cell, axis, d);
            }
            term[cell] += scheme.hasDensity() ? along.potential()[cell] * u[cell] : 0;
        }
        return term;
    }

    private double at(double[] u, int cell, int axis, int distance) {
        int index = indexes[axis][cell] + distance;
        if (scheme.freeSurface() && axis == axes - 1 && index < scheme.down().layer()) {
            return -u[cell + distance + 2 * (scheme.down().layer() - index)];
        }
        return index < 0 || index >= axis(axis).size() ? 0 : u[cell + distance * strides[axis]];
    }

    private interface Tap {
        void accept(int probe, int cell, double weight);
    }

    private void forEachTap(InterpolationWeights probes, Tap action) {
        for (int row = 0; row + 1 < probes.rowStart().length; row++) {
            for (int probe = probes.rowStart()[row]; probe < probes.rowStart()[row + 1]; probe++) {
                for (int tap = 0; tap < probes.taps(); tap++) {
                    action.accept(
                            probe,
                            row * scheme.depth() + probes.top()[probe] + tap,
                            probes.weights()[probe * probes.taps() + tap]);
                }
            }
        }
    }

    private static double row(SparseRows matrix, int row, IntToDoubleFunction x) {
        return IntStream.range(matrix.start()[row], matrix.start()[row + 1])
                .mapToDouble(entry -> matrix.value()[entry] * x.applyAsDouble(matrix.index()[entry]))
                .sum();
    }
}
