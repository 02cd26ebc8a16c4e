package natgrad.seismic.synthetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.IntPredicate;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import org.junit.jupiter.api.Test;

class SmoothingTest {
    private static final Domain DOMAIN = new Domain(new Axis(5, 10), new Axis(6, 20), new Axis(7, 40));

    @Test
    void agreesWithScipysGaussianFilterOfSlowness() {
        double[] smooth =
                Smoothing.of(DOMAIN, Vectors.of(210, i -> 2000 + 500 * Math.sin(0.37 * i) + 3 * i), 30, _ -> false);
        assertThat(new double[] {smooth[0], smooth[100], smooth[209]})
                .containsExactly(
                        new double[] {2123.1769572693474, 2244.0156942543786, 2540.003897332261}, within(1e-9));
    }

    @Test
    void theSeaBedStaysSharp() {
        IntPredicate water = node -> node % 7 < node / 42;
        double[] velocity = Vectors.of(210, node -> water.test(node) ? 1500 : 2000);
        assertThat(Smoothing.of(DOMAIN, velocity, 100, water)).containsExactly(velocity, within(1e-9));
    }
}
