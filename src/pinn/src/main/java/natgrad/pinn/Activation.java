package natgrad.pinn;

import java.util.Arrays;
import java.util.stream.Stream;
import natgrad.core.linear.Vectors;

/** tanh applied to one neuron's channels, forwards and backwards. Arrays are indexed [channel][point]. */
final class Activation {
    /** Each derivative of tanh as a polynomial in tanh, the lowest power first. */
    private static final double[][] POLYNOMIALS = Stream.iterate(new double[] {0, 1}, Activation::differentiate)
            .limit(Channels.HIGHEST_ORDER + 2)
            .toArray(double[][]::new);

    private final Channels channels;
    private final double[][] input;
    private final double[][] derivatives;

    Activation(Channels channels, double[][] input) {
        this.channels = channels;
        this.input = input;
        double[] tanh = Vectors.of(input[0].length, p -> Math.tanh(input[0][p]));
        this.derivatives = new double[channels.order() + 2][];
        Arrays.setAll(derivatives, order -> evaluate(POLYNOMIALS[order], tanh));
    }

    double[][] output() {
        double[][] output = new double[input.length][input[0].length];
        double[] scratch = new double[input[0].length];
        for (Channels.Product product : channels.products()) {
            term(product, product.factors().size(), -1, scratch);
            Rows.addScaled(output[product.target()], product.count(), scratch);
        }
        return output;
    }

    /** From the slopes of a residual with respect to the output, to those with respect to the input. */
    double[][] pullBack(double[][] slopes) {
        double[][] result = new double[input.length][input[0].length];
        double[] scratch = new double[input[0].length];
        for (Channels.Product product : channels.products()) {
            int order = product.factors().size();
            for (int varied = -1; varied < order; varied++) {
                term(product, varied < 0 ? order + 1 : order, varied, scratch);
                Rows.multiply(scratch, slopes[product.target()]);
                Rows.addScaled(result[varied < 0 ? 0 : product.factors().get(varied)], product.count(), scratch);
            }
        }
        return result;
    }

    /** A derivative of tanh times the product's factors, all but the one at {@code omitted}. */
    private void term(Channels.Product product, int order, int omitted, double[] result) {
        System.arraycopy(derivatives[order], 0, result, 0, result.length);
        for (int factor = 0; factor < product.factors().size(); factor++) {
            if (factor != omitted) {
                Rows.multiply(result, input[product.factors().get(factor)]);
            }
        }
    }

    private static double[] evaluate(double[] polynomial, double[] t) {
        double[] result = new double[t.length];
        for (int power = polynomial.length - 1; power >= 0; power--) {
            double coefficient = polynomial[power];
            for (int p = 0; p < t.length; p++) {
                result[p] = result[p] * t[p] + coefficient;
            }
        }
        return result;
    }

    /** p(t) becomes p′(t)(1 − t²). */
    private static double[] differentiate(double[] polynomial) {
        double[] result = new double[polynomial.length + 1];
        for (int power = 1; power < polynomial.length; power++) {
            result[power - 1] += power * polynomial[power];
            result[power + 1] -= power * polynomial[power];
        }
        return result;
    }
}
