package natgrad.pinn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Checkup;
import natgrad.core.problem.Problem;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PinnTest {
    private static final Network NETWORK = new Network(3, 5, 4, 1);
    private static final double[] PARAMETERS =
            Vectors.scale(0.6, Vectors.gaussian(NETWORK.parameters(), new Random(1)));

    private static double derivative(double[] point, int... axes) {
        Condition condition = new Condition(List.of(point), 0.5, u -> u.d(axes));
        return Pinn.withResidualState(NETWORK, List.of(condition))
                .evaluate(PARAMETERS, Problem.Need.LOSS)
                .state()[0];
    }

    @Test
    void theOutputIsTheTextbookNetwork() {
        double[] parameters = {0.5, -1, 0.25, 2, 0.1, -0.3, 3, -2, 7};
        assertThat(new Network(2, 2, 1).values(parameters, List.of(new double[] {0.4, 0.9}))[0])
                .isCloseTo(3 * Math.tanh(0.2 - 0.9 + 0.25) - 2 * Math.tanh(0.8 + 0.09 - 0.3) + 7, within(1e-14));
    }

    @Property(tries = 60, seed = "1")
    void eachDerivativeIsTheSlopeOfTheOneBefore(@ForAll @IntRange(min = 1, max = 6) int order, @ForAll long seed) {
        Random random = new Random(seed);
        int[] axes = random.ints(order, 0, 3).toArray();
        int[] lower = Arrays.copyOfRange(axes, 1, order);
        double[] point = Vectors.gaussian(3, random);
        double[] step = Vectors.of(3, a -> a == axes[0] ? 1e-5 : 0);
        double slope =
                (derivative(Vectors.add(point, 1, step), lower) - derivative(Vectors.subtract(point, step), lower))
                        / 2e-5;
        assertThat(derivative(point, axes)).isCloseTo(slope, within(1e-6 * (1 + Math.abs(slope))));
    }

    @Test
    void aNonlinearResidualPassesTheDerivativeChecksWithEitherState() {
        Box box = Box.cube(3, -1, 1);
        Random random = new Random(2);
        List<Condition> conditions = List.of(
                new Condition(
                        box.inside(300, random),
                        0.3,
                        u -> u.d(0, 1, 1)
                                .times(u.value().sin())
                                .plus(u.d(2).exp().over(u.d(0).cos().plus(2)))
                                .minus(u.laplacian().tanh().times(u.x(1)))
                                .plus(u.value().minus(50).abs().log().pow(1.5))),
                Condition.dirichlet(box.faces(5, random), x -> x[0]));
        for (Pinn pinn : List.of(
                Pinn.withResidualState(NETWORK, conditions), Pinn.withOutputState(NETWORK, conditions, box.axes(7)))) {
            assertThat(Checkup.of(pinn, PARAMETERS, 1e-4).faults()).isEmpty();
        }
    }

    @Test
    void theLossIsTheWeightedMeanSquare() {
        Network constant = new Network(1, 1);
        List<double[]> points = List.of(new double[] {1}, new double[] {3});
        Pinn pinn = Pinn.withResidualState(
                constant, List.of(Condition.dirichlet(points, x -> x[0]).weighted(3)));
        assertThat(pinn.evaluate(new double[2], Problem.Need.LOSS).loss()).isCloseTo(3 * (1 + 9) / 2.0, within(1e-13));
    }

    @Test
    void gridsSplitIntoInsideAndFaces() {
        assertThat(Example.poisson().conditions())
                .extracting(c -> c.points().size())
                .containsExactly(900, 120);
        assertThat(Example.paper(3).conditions())
                .extracting(c -> c.points().size())
                .containsExactly(48 * 48, 196);
    }

    @Test
    void badInputIsNamed() {
        List<double[]> points = List.of(new double[3]);
        assertThatThrownBy(() -> derivative(new double[3], 3)).hasMessageContaining("axis 3");
        assertThatThrownBy(() -> derivative(new double[3], new int[7])).hasMessageContaining("order 7");
        assertThatThrownBy(() -> derivative(new double[2], 0)).hasMessageContaining("3 coordinates");
        assertThatThrownBy(() -> new Network(2, 8, 2)).hasMessageContaining("one output");
        assertThatThrownBy(() -> new Condition(points, 0, Field::value)).hasMessageContaining("positive weight");
    }
}
