package natgrad.core.problem;

import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** Tests that a transpose and a derivative are what they claim to be. */
public final class DerivativeChecks {
    private DerivativeChecks() {}

    /**
     * |⟨Jv, w⟩ − ⟨v, Jᵀw⟩| / |⟨Jv, w⟩|, with w = Jv plus noise of equal norm. Independent random vectors would be
     * nearly orthogonal, and almost any transpose would pass.
     */
    public static double dotTest(LinearOperator j, double[] v, RandomGenerator random) {
        double[] image = j.apply(v);
        double[] noise = Vectors.gaussian(image.length, random);
        double[] w = Vectors.add(image, Vectors.norm(image) / Vectors.norm(noise), noise);
        double forward = Vectors.dot(image, w);
        return Math.abs(forward - Vectors.dot(v, j.applyTranspose(w))) / Math.abs(forward);
    }

    /** The remainders ‖F(x + hv) − F(x) − h·derivative‖ / ‖derivative‖ for h = 1, ½, ¼ and so on. */
    public static Taylor taylor(UnaryOperator<double[]> f, double[] x, double[] v, double[] derivative, int steps) {
        double[] base = f.apply(x);
        return new Taylor(Vectors.of(steps, halvings -> {
            double h = Math.scalb(1.0, -halvings);
            double[] change = Vectors.subtract(f.apply(Vectors.add(x, h, v)), base);
            return h * Vectors.relativeError(Vectors.scale(1 / h, change), derivative);
        }));
    }

    /** The Taylor test of a problem's gradient along v. */
    public static Taylor taylor(Problem problem, double[] x, double[] v, int steps) {
        double slope;
        try (Evaluation evaluation = problem.evaluate(x, Problem.Need.GRADIENT)) {
            slope = Vectors.dot(evaluation.gradient(), v);
        }
        UnaryOperator<double[]> loss = point -> {
            try (Evaluation evaluation = problem.evaluate(point, Problem.Need.LOSS)) {
                return new double[] {evaluation.loss()};
            }
        };
        return taylor(loss, x, v, new double[] {slope}, steps);
    }

    /** Remainders at steps that halve. They fall at rate 2 if the derivative is right, and at rate 1 if it is not. */
    public record Taylor(double[] remainders) {
        private static final double LEAST_RATE = 1.8;

        public double[] rates() {
            return Vectors.of(remainders.length - 1, i -> Math.log(remainders[i] / remainders[i + 1]) / Math.log(2));
        }

        /**
         * Whether each halving has rate 2, or ends within {@code floor} of the first-order term, where rounding and
         * approximation take over.
         */
        public boolean isSecondOrder(double floor) {
            double[] rates = rates();
            return IntStream.range(0, rates.length)
                    .allMatch(i -> rates[i] >= LEAST_RATE || Math.scalb(remainders[i + 1], i + 1) <= floor);
        }
    }
}
