package natgrad.core.metric;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import org.jtransforms.dct.DoubleDCT_1D;

/** The orthonormal DCT-II along every axis of each slice of a state. Its modes are those of the no-flux Laplacian. */
final class CosineTransform {
    private final StateSpace space;

    CosineTransform(StateSpace space) {
        this.space = space;
    }

    /** The eigenvalue of −Δ for each mode, with each axis measured in its own unit of length. */
    static double[] laplacianSpectrum(List<Axis> axes, double[] lengths) {
        double[] spectrum = {0};
        for (int a = 0; a < axes.size(); a++) {
            int size = axes.get(a).size();
            double scale = 2 * lengths[a] / axes.get(a).spacing();
            double[] own = Vectors.of(size, k -> Math.pow(scale * Math.sin(Math.PI * k / (2 * size)), 2));
            double[] slower = spectrum;
            spectrum = Vectors.of(slower.length * size, i -> slower[i / size] + own[i % size]);
        }
        return spectrum;
    }

    /** The operator that multiplies each mode by its gain. */
    LinearOperator filter(double[] gains) {
        Vectors.requireSize(gains, space.sliceSize());
        if (Arrays.stream(gains).allMatch(gain -> gain == gains[0])) {
            return LinearOperator.symmetric(space.size(), x -> Vectors.scale(gains[0], x));
        }
        return LinearOperator.symmetric(space.size(), x -> {
            double[] modes = x.clone();
            transform(modes, true);
            for (int i = 0; i < modes.length; i++) {
                modes[i] *= gains[i % gains.length];
            }
            transform(modes, false);
            return modes;
        });
    }

    private void transform(double[] values, boolean forward) {
        int stride = space.sliceSize();
        for (Axis axis : space.axes()) {
            int size = axis.size();
            stride /= size;
            DoubleDCT_1D dct = new DoubleDCT_1D(size);
            double[] line = new double[size];
            for (int index = 0; index < values.length / size; index++) {
                int start = index / stride * stride * size + index % stride;
                for (int i = 0; i < size; i++) {
                    line[i] = values[start + i * stride];
                }
                if (forward) {
                    dct.forward(line, true);
                } else {
                    dct.inverse(line, true);
                }
                for (int i = 0; i < size; i++) {
                    values[start + i * stride] = line[i];
                }
            }
        }
    }
}
