package natgrad.seismic.engine;

import natgrad.core.linear.Vectors;
import natgrad.seismic.Wavelet;

/**
 * The error to expect in modelled traces, as ‖error‖ / ‖traces‖, by its causes. Each is for the worst wave: the slowest
 * one, at the end of the record, or one that meets the strongest contrast. It leaves out how well the grid samples the model.
 *
 * @param dispersion from the stencil's error in phase velocity
 * @param layers from what the absorbing layers reflect
 * @param density from steps in density
 */
public record Accuracy(double dispersion, double layers, double density) {
    /** A step of ratio r gives an error of this times (kh ln r)², by a fit to flat steps. */
    private static final double DENSITY_STEP = 0.07;

    private static final int FREQUENCIES = 32;

    static Accuracy of(Discretisation discrete) {
        Wavelet wavelet = discrete.survey.wavelet();
        double[] frequency = Vectors.of(FREQUENCIES, k -> (k + 0.5) / FREQUENCIES * wavelet.highestFrequency());
        double[] power = Vectors.of(FREQUENCIES, k -> wavelet.relativePower(frequency[k]));
        double cellsPerSecond = discrete.range.slowest() / discrete.domain.coarsestSpacing();
        double travel = Math.max(0, discrete.survey.time().last() - wavelet.peakTime());
        double[] squares = Vectors.of(FREQUENCIES, k -> {
            double phase =
                    2 * Math.PI * frequency[k] * travel * discrete.space.dispersion(cellsPerSecond / frequency[k]);
            // A wave that is out of phase at random differs from the true one by √2.
            return Math.min(2, phase * phase);
        });
        double radiansPerCell = 2 * Math.PI * wavelet.meanFrequency() / cellsPerSecond;
        return new Accuracy(
                Math.sqrt(Vectors.dot(power, squares) / Vectors.sum(power, 0, FREQUENCIES)),
                Vectors.norm(discrete.layers.stream()
                        .mapToDouble(AbsorbingLayer::reflection)
                        .toArray()),
                DENSITY_STEP * Math.pow(radiansPerCell * Math.log(discrete.space.densityContrast), 2));
    }

    public double total() {
        return Vectors.norm(new double[] {dispersion, layers, density});
    }

    /** The largest cause, and what lessens it. */
    public String mainCause() {
        if (dispersion >= Math.max(layers, density)) {
            return "numerical dispersion. Use a finer grid, a higher solver.order or lower frequencies.";
        }
        return density >= layers
                ? "steps in density. Use a finer grid or lower frequencies."
                : "the absorbing layers. Move the model's edges away from the sources and receivers.";
    }
}
