package natgrad.core.optimise;

import java.util.Arrays;
import java.util.Objects;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;
import org.jspecify.annotations.Nullable;

/**
 * Levenberg–Marquardt damping. λ falls after a step that achieved the decrease its quadratic model promised, and rises
 * after one that fell short or had to be cut.
 */
final class AdaptiveDamping implements Damping {
    private static final double MOST_FALL = 3;
    private static final double RISE_AFTER_CUT = 4;

    /** Below this share of the curvature, λ is lost in rounding even under QR. */
    private static final double LEAST_SHARE = 1e-30;

    private record Promise(double[] point, double loss, double change) {}

    private final double firstShare;
    private double shift = Double.NaN;
    private @Nullable Promise promise;

    AdaptiveDamping(double firstShare) {
        this.firstShare = firstShare;
    }

    @Override
    public double shift(double curvature) {
        shift = Double.isNaN(shift) ? firstShare * curvature : Math.max(shift, LEAST_SHARE * curvature);
        return shift;
    }

    @Override
    public void expect(Evaluation from, double[] direction, double[] point) {
        // With (G + λI)η = −∇f, the model ∇f·η + ηᵀGη/2 needs no product with G.
        double change = (Vectors.dot(from.gradient(), direction) - shift * Vectors.dot(direction, direction)) / 2;
        promise = new Promise(point, from.loss(), change);
    }

    @Override
    public void review(Evaluation reached) {
        if (promise != null && promise.change() < 0) {
            double gain = Math.max(0, (reached.loss() - promise.loss()) / promise.change());
            shift *= Arrays.equals(reached.parameters(), promise.point())
                    ? Math.max(1 / MOST_FALL, 1 - Math.pow(2 * gain - 1, 3))
                    : RISE_AFTER_CUT;
        }
        promise = null;
    }

    @Override
    public void exchange(StateSerialiser state) {
        shift = state.keep(shift);
        Promise old = Objects.requireNonNullElse(promise, new Promise(new double[0], 0, 0));
        promise = new Promise(state.keep(old.point()), state.keep(old.loss()), state.keep(old.change()));
    }
}
