package natgrad.pinn;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import natgrad.core.InputException;

/**
 * A fully connected tanh network with one linear output. Its parameters go layer by layer and neuron by neuron, each
 * neuron's weights followed by its bias.
 *
 * @param widths the number of coordinates, the width of each hidden layer, and 1
 */
public record Network(int... widths) {
    public Network {
        if (widths.length < 2
                || widths[widths.length - 1] != 1
                || Arrays.stream(widths).anyMatch(width -> width < 1)) {
            throw new InputException(
                    "A network's widths must be positive and end in one output, like 2, 32, 1, not %s.",
                    Arrays.toString(widths));
        }
        widths = widths.clone();
    }

    public int inputs() {
        return widths[0];
    }

    public int parameters() {
        return offset(layers(), 0);
    }

    /** Xavier's normal weights, with zero biases except the output's. */
    public double[] initial(long seed, double outputBias) {
        RandomGenerator random = new Random(seed);
        double[] parameters = new double[parameters()];
        for (int layer = 0; layer < layers(); layer++) {
            double deviation = Math.sqrt(2.0 / (widths[layer] + widths[layer + 1]));
            for (int neuron = 0; neuron < widths[layer + 1]; neuron++) {
                for (int input = 0; input < widths[layer]; input++) {
                    parameters[offset(layer, neuron) + input] = deviation * random.nextGaussian();
                }
            }
        }
        parameters[parameters.length - 1] = outputBias;
        return parameters;
    }

    /** The output at each point. */
    public double[] values(double[] parameters, List<double[]> points) {
        return new Residuals(this, List.of(Condition.output(points)))
                .at(parameters)
                .values();
    }

    int layers() {
        return widths.length - 1;
    }

    /** Where a neuron's weights start. */
    int offset(int layer, int neuron) {
        int offset = neuron * (widths[layer] + 1);
        for (int earlier = 0; earlier < layer; earlier++) {
            offset = Math.addExact(offset, Math.multiplyExact(widths[earlier] + 1, widths[earlier + 1]));
        }
        return offset;
    }
}
