package natgrad.core.optimise;

import java.util.function.UnaryOperator;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/**
 * Adam: the gradient's running mean over its running root mean square, entry by entry. It never compares losses, so
 * with a {@link FixedStep} it suits a problem that draws a new batch for each evaluation.
 */
public final class Adam implements Descent {
    /** Adam's ε, as a share of the largest root mean square, so that the loss's units do not matter. */
    private static final double FLOOR = 1e-8;

    /**
     * How much of each running mean survives an iteration.
     *
     * @param mean β₁
     * @param square β₂
     */
    public record Decay(double mean, double square) {
        public static final Decay USUAL = new Decay(0.9, 0.999);

        public Decay {
            if (!(mean >= 0 && mean < 1 && square >= 0 && square < 1)) {
                throw new InputException("Adam's decay rates must lie in [0, 1), not %s and %s.", mean, square);
            }
        }
    }

    private final double rate;
    private final Decay decay;
    private final UnaryOperator<double[]> scale;
    private double[] mean = {};
    private double[] square = {};
    private int count;

    /** With a learning rate in the parameters' unit: the first step moves each of them by that much. */
    public Adam(double rate) {
        this(rate, Decay.USUAL);
    }

    public Adam(double rate, Decay decay) {
        this(rate, decay, UnaryOperator.identity());
    }

    /** With each parameter's step multiplied by its own scale. */
    public Adam(double rate, Decay decay, double[] scales) {
        this(rate, decay, step -> Vectors.multiply(scales, step));
    }

    private Adam(double rate, Decay decay, UnaryOperator<double[]> scale) {
        if (!(rate > 0) || Double.isInfinite(rate)) {
            throw new InputException("Adam needs a positive learning rate, not %s.", rate);
        }
        this.rate = rate;
        this.decay = decay;
        this.scale = scale;
    }

    @Override
    public Problem.Need need() {
        return Problem.Need.GRADIENT;
    }

    @Override
    public Direction direction(Evaluation at, BudgetedProblem search) {
        double[] gradient = at.gradient();
        if (count++ == 0) {
            mean = new double[gradient.length];
            square = new double[gradient.length];
        }
        mean = average(mean, gradient, decay.mean());
        square = average(square, Vectors.multiply(gradient, gradient), decay.square());
        double[] free = search.free(at);
        double floor = FLOOR * Math.sqrt(Vectors.maxAbs(Vectors.multiply(free, square)));
        double[] step = Vectors.of(free.length, i -> -rate * free[i] * mean[i] / (Math.sqrt(square[i]) + floor));
        return new Direction(scale.apply(step), true);
    }

    /** The running mean with its bias towards zero already removed. */
    private double[] average(double[] old, double[] sample, double survival) {
        return Vectors.add(old, (1 - survival) / (1 - Math.pow(survival, count)), Vectors.subtract(sample, old));
    }

    @Override
    public void exchange(StateSerialiser state) {
        mean = state.keep(mean);
        square = state.keep(square);
        count = state.keep(count);
    }
}
