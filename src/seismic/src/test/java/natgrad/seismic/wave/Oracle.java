package natgrad.seismic.wave;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.linear.Vectors;
import natgrad.kernels.AxisScheme;
import natgrad.kernels.GridShot;
import natgrad.kernels.Probes;
import natgrad.kernels.Scheme;
import natgrad.kernels.SparseRows;

/** The scheme as its documentation states it, in float64, on every cell, with no thought for speed. */
final class Oracle {
    private final Scheme scheme;
    private final int rows;
    private final int depth;

    Oracle(Scheme scheme) {
        this.scheme = scheme;
        this.rows = scheme.rows();
        this.depth = scheme.depth();
    }

    double[] gather(GridShot shot, float[] medium) {
        double[] u = new double[scheme.cells()];
        double[] before = u.clone();
        double[] eta = u.clone();
        double[][] psi = new double[2][(rows + 1) * (depth + 1)];
        double[][] records = new double[scheme.steps()][shot.receivers().count()];
        for (int step = 0; step < scheme.steps(); step++) {
            double[] tx = operator(u, scheme.across(), 1, 0, psi[0]);
            double[] tz = operator(u, scheme.down(), 0, 1, psi[1]);
            double[] source = new double[u.length];
            double signal = step < shot.signal().length ? shot.signal()[step] : 0;
            forEachTap(
                    shot.sources(), (probe, cell, weight) -> source[cell] += weight * shot.strengths()[probe] * signal);
            double[] next = new double[u.length];
            for (int cell = 0; cell < u.length; cell++) {
                double stretch = scheme.down().damping()[cell % depth] * tx[cell]
                        + scheme.across().damping()[cell / depth] * tz[cell];
                double decayX = scheme.across().decay()[cell / depth];
                double decayZ = scheme.down().decay()[cell % depth];
                double force = tx[cell] + tz[cell] + stretch + eta[cell] + source[cell];
                next[cell] = (decayX + decayZ) * u[cell] - decayX * decayZ * before[cell] + medium[cell] * force;
                eta[cell] += 2 * stretch;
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

    private double[] operator(double[] u, AxisScheme axis, int dx, int dz, double[] psi) {
        double[] flux = new double[psi.length];
        for (int x = 0; x < rows + dx; x++) {
            for (int z = 0; z < depth + dz; z++) {
                int edge = x * (depth + 1) + z;
                double gain = axis.edgeGain()[dx == 1 ? x : z];
                double slope = axis.edgeWeight() * (at(u, x, z) - at(u, x - dx, z - dz));
                flux[edge] = psi[edge] - gain * slope;
                psi[edge] = (1 - 2 * gain) * flux[edge] - gain * slope;
            }
        }
        return Vectors.of(u.length, cell -> {
            int x = cell / depth;
            int z = cell % depth;
            double sum = flux[(x + dx) * (depth + 1) + z + dz] - flux[x * (depth + 1) + z];
            for (int d = -scheme.radius(); d <= scheme.radius(); d++) {
                sum += axis.weight(Math.abs(d)) * at(u, x + d * dx, z + d * dz);
            }
            return sum + (scheme.hasDensity() ? axis.potential()[cell] * u[cell] : 0);
        });
    }

    private double at(double[] u, int x, int z) {
        if (scheme.freeSurface() && z < Scheme.LAYER) {
            return -at(u, x, 2 * Scheme.LAYER - z);
        }
        return x < 0 || x >= rows || z < 0 || z >= depth ? 0 : u[x * depth + z];
    }

    private interface Tap {
        void accept(int probe, int cell, double weight);
    }

    private void forEachTap(Probes probes, Tap action) {
        for (int row = 0; row < rows; row++) {
            for (int probe = probes.rowStart()[row]; probe < probes.rowStart()[row + 1]; probe++) {
                for (int tap = 0; tap < probes.taps(); tap++) {
                    action.accept(
                            probe,
                            row * depth + probes.top()[probe] + tap,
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
