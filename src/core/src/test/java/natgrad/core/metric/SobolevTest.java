package natgrad.core.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SobolevTest {
    @Property(tries = 40, seed = "2")
    void firstOrderIsTheFivePointStencilWithNoFlux(
            @ForAll @IntRange(min = 1, max = 9) int rows, @ForAll @IntRange(min = 1, max = 17) int columns) {
        StateSpace space = new StateSpace(2, List.of(new Axis(rows, 0.5), new Axis(columns, 2)));
        double[] x = Vectors.gaussian(space.size(), new Random(rows));
        double[] expected = Vectors.of(x.length, i -> {
            int row = i / columns % rows;
            int column = i % columns;
            double slow = 2 * x[i] - x[row > 0 ? i - columns : i] - x[row + 1 < rows ? i + columns : i];
            double fast = 2 * x[i] - x[column > 0 ? i - 1 : i] - x[column + 1 < columns ? i + 1 : i];
            return x[i] + slow / 0.25 + 9 * fast / 4;
        });
        assertThat(new Sobolev(1, 1, 3).at(space, x).operator().apply(x)).containsExactly(expected, within(1e-10));
    }

    @Property(tries = 30, seed = "3")
    void oppositeOrdersAreInverses(@ForAll @DoubleRange(min = -2, max = 2) double order) {
        StateSpace space = StateSpace.of(new Axis(37, 0.1));
        double[] x = Vectors.gaussian(37, new Random(1));
        MetricTensor metric = new Sobolev(order).at(space, x);
        LinearOperator inverse = new Sobolev(-order).at(space, x).operator();
        assertThat(inverse.times(metric.root()).times(metric.root()).apply(x)).containsExactly(x, within(1e-9));
        assertThat(metric.root()
                        .transpose()
                        .times(metric.inverseRootTranspose())
                        .apply(x))
                .containsExactly(x, within(1e-9));
    }

    @Test
    void theDefaultLengthDoesNotDependOnUnits() {
        assertThat(new Sobolev(1).spectrum(List.of(new Axis(20, 0.004))))
                .containsExactly(new Sobolev(1).spectrum(List.of(new Axis(20, 4))), within(1e-12));
    }
}
