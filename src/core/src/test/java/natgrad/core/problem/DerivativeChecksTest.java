package natgrad.core.problem;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.UnaryOperator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import org.junit.jupiter.api.Test;

class DerivativeChecksTest {
    private final Random random = new Random(4);
    private final double[] x = Vectors.gaussian(500, random);
    private final double[] v = Vectors.gaussian(500, random);

    @Test
    void aTransposeScaledByATenthOfAPercentFails() {
        LinearOperator right = LinearOperator.diagonal(x);
        LinearOperator wrong = LinearOperator.of(500, 500, right::apply, right.scaled(1.001)::apply);
        assertThat(DerivativeChecks.dotTest(right, v, random)).isLessThan(1e-14);
        assertThat(DerivativeChecks.dotTest(wrong, v, random)).isGreaterThan(9e-4);
    }

    @Test
    void aDerivativeThatIsOnePercentOffFails() {
        UnaryOperator<double[]> sine = point -> Vectors.of(500, i -> Math.sin(point[i]));
        double[] step = Vectors.scale(0.1, v);
        double[] derivative = Vectors.of(500, i -> Math.cos(x[i]) * step[i]);
        assertThat(DerivativeChecks.taylor(sine, x, step, derivative, 6).isSecondOrder(0))
                .isTrue();
        assertThat(DerivativeChecks.taylor(sine, x, step, Vectors.scale(1.01, derivative), 6)
                        .isSecondOrder(2e-3))
                .isFalse();
    }
}
