package natgrad.pinn;

import natgrad.core.linear.Vectors;

/** A value in a residual. It carries its slopes with respect to u and u's derivatives, so none is derived by hand. */
public final class Term {
    private final double value;
    private final double[] slopes;

    Term(double value, double[] slopes) {
        this.value = value;
        this.slopes = slopes;
    }

    public Term plus(Term other) {
        return combine(value + other.value, 1, other, 1);
    }

    public Term plus(double constant) {
        return new Term(value + constant, slopes);
    }

    public Term minus(Term other) {
        return combine(value - other.value, 1, other, -1);
    }

    public Term minus(double constant) {
        return plus(-constant);
    }

    public Term times(Term other) {
        return combine(value * other.value, other.value, other, value);
    }

    public Term times(double constant) {
        return chain(constant * value, constant);
    }

    public Term over(Term other) {
        return times(other.pow(-1));
    }

    public Term pow(double exponent) {
        return chain(Math.pow(value, exponent), exponent * Math.pow(value, exponent - 1));
    }

    public Term exp() {
        return chain(Math.exp(value), Math.exp(value));
    }

    public Term log() {
        return chain(Math.log(value), 1 / value);
    }

    public Term sin() {
        return chain(Math.sin(value), Math.cos(value));
    }

    public Term cos() {
        return chain(Math.cos(value), -Math.sin(value));
    }

    public Term tanh() {
        return chain(Math.tanh(value), Math.pow(Math.cosh(value), -2));
    }

    public Term abs() {
        return chain(Math.abs(value), Math.signum(value));
    }

    double value() {
        return value;
    }

    double slope(int channel) {
        return slopes[channel];
    }

    private Term chain(double result, double slope) {
        return new Term(result, Vectors.scale(slope, slopes));
    }

    private Term combine(double result, double ownSlope, Term other, double otherSlope) {
        return new Term(result, Vectors.add(Vectors.scale(ownSlope, slopes), otherSlope, other.slopes));
    }
}
