package natgrad.seismic.invert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import org.junit.jupiter.api.Test;

class GridMapsTest {
    private static final List<Axis> CUBE = List.of(new Axis(100, 10, 500), new Axis(90, 20), new Axis(64, 5));

    @Test
    void aLargeBlurIsCloseToTheExactOne() {
        IntToDoubleFunction halfWidth = axis -> axis == 2 ? 20 : 300;
        RandomGenerator random = new SplittableRandom(1);
        double[] squares =
                Vectors.of(Axis.nodes(CUBE), node -> Math.exp(-1e-5 * node) * Math.pow(random.nextGaussian(), 2));
        double[] ratio = Vectors.divide(
                GridMaps.blur(CUBE, halfWidth).apply(squares),
                GridMaps.average(CUBE, CUBE, halfWidth).apply(squares));
        assertThat(Vectors.maxAbs(Vectors.subtract(ratio, Vectors.filled(ratio.length, 1))))
                .isStrictlyBetween(0.0, 0.05);
    }

    @Test
    void aCoarserCubeKeepsAConstantAndItsMapHasItsTranspose() {
        List<Axis> coarse =
                CUBE.stream().map(axis -> GridMaps.coarsened(axis, 45)).toList();
        LinearOperator map =
                GridMaps.average(CUBE, coarse, axis -> coarse.get(axis).spacing());
        assertThat(Vectors.relativeError(
                        map.apply(Vectors.filled(map.columns(), 1)), Vectors.filled(Axis.nodes(coarse), 1)))
                .isLessThan(1e-6);
        double[] x = Vectors.gaussian(map.columns(), new SplittableRandom(2));
        double[] y = map.apply(x);
        assertThat(Vectors.dot(x, map.applyTranspose(y))).isCloseTo(Vectors.dot(y, y), withinPercentage(1e-8));
    }
}
