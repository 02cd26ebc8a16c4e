package natgrad.pinn;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One pass of some points through the network. Derivatives in space go forwards as channels; derivatives in the
 * parameters come backwards, for every point at once. Arrays are indexed [neuron][channel][point].
 */
final class Sweep {
    /** Receives the derivative of each point's residual with respect to a parameter, in an array that is reused. */
    interface Sink {
        void accept(int parameter, double[] derivatives);
    }

    private final Network network;
    private final double[] parameters;
    private final int channelCount;
    private final int pointCount;
    private final List<double[][][]> layerInputs = new ArrayList<>();
    private final List<List<Activation>> activations = new ArrayList<>();
    private final double[][] output;

    Sweep(Network network, double[] parameters, Channels channels, List<double[]> points) {
        this.network = network;
        this.parameters = parameters;
        this.channelCount = channels.count();
        this.pointCount = points.size();
        layerInputs.add(coordinates(channels, points));
        for (int layer = 0; layer + 1 < network.layers(); layer++) {
            List<Activation> neurons = new ArrayList<>();
            for (int neuron = 0; neuron < network.widths()[layer + 1]; neuron++) {
                neurons.add(new Activation(channels, weightedSum(layer, neuron)));
            }
            activations.add(neurons);
            layerInputs.add(neurons.stream().map(Activation::output).toArray(double[][][]::new));
        }
        this.output = weightedSum(network.layers() - 1, 0);
    }

    double output(int channel, int point) {
        return output[channel][point];
    }

    /** Starts from the slope of each point's residual with respect to each channel of the output. */
    void backward(double[][] outputSlopes, Sink sink) {
        double[][][] slopes = {outputSlopes};
        double[] derivatives = new double[pointCount];
        for (int layer = network.layers() - 1; layer >= 0; layer--) {
            double[][][] inputs = layerInputs.get(layer);
            double[][][] earlier = new double[inputs.length][channelCount][pointCount];
            for (int neuron = 0; neuron < slopes.length; neuron++) {
                int offset = network.offset(layer, neuron);
                for (int input = 0; input < inputs.length; input++) {
                    Arrays.fill(derivatives, 0);
                    for (int channel = 0; channel < channelCount; channel++) {
                        Rows.addProduct(derivatives, slopes[neuron][channel], inputs[input][channel]);
                        Rows.addScaled(earlier[input][channel], parameters[offset + input], slopes[neuron][channel]);
                    }
                    sink.accept(offset + input, derivatives);
                }
                sink.accept(offset + inputs.length, slopes[neuron][0]);
            }
            for (int input = 0; layer > 0 && input < inputs.length; input++) {
                earlier[input] = activations.get(layer - 1).get(input).pullBack(earlier[input]);
            }
            slopes = earlier;
        }
    }

    private double[][][] coordinates(Channels channels, List<double[]> points) {
        double[][][] result = new double[network.inputs()][channelCount][pointCount];
        for (int axis = 0; axis < result.length; axis++) {
            for (int p = 0; p < pointCount; p++) {
                result[axis][0][p] = points.get(p)[axis];
            }
            for (int channel = 1; channel < channelCount; channel++) {
                Arrays.fill(result[axis][channel], channels.axes(channel).equals(List.of(axis)) ? 1 : 0);
            }
        }
        return result;
    }

    private double[][] weightedSum(int layer, int neuron) {
        double[][][] inputs = layerInputs.get(layer);
        int offset = network.offset(layer, neuron);
        double[][] sum = new double[channelCount][pointCount];
        Arrays.fill(sum[0], parameters[offset + inputs.length]);
        for (int channel = 0; channel < channelCount; channel++) {
            for (int input = 0; input < inputs.length; input++) {
                Rows.addScaled(sum[channel], parameters[offset + input], inputs[input][channel]);
            }
        }
        return sum;
    }
}
