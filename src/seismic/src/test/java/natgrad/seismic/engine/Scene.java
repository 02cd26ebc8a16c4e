package natgrad.seismic.engine;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;

/** A tiny survey, in a plane or in a volume. Spacings differ between the axes, and most points lie between nodes. */
@SuppressWarnings("ImmutableEnumChecker") // No test changes a scene.
enum Scene {
    PLANE(new Analytic(1500, 8, 0.16), new Domain(new Axis(43, 15), new Axis(29, 12)), new Axis(97, 0.007), 4500),
    VOLUME(
            new Analytic(1500, 8, 0.14),
            new Domain(new Axis(17, 15), new Axis(11, 14), new Axis(15, 12)),
            new Axis(51, 0.007),
            2600);

    final Analytic water;
    final Domain domain;
    final Axis time;
    final Spread receivers;

    /** Three shots, which differ in where and how many their receivers are. */
    final Survey survey;

    /** A fast block in water. */
    final double[] block;

    Scene(Analytic water, Domain domain, Axis time, double fast) {
        this.water = water;
        this.domain = domain;
        this.time = time;
        this.receivers = spread(7, i -> at(0.017 + 0.154 * i, 0.1 + 0.13 * i, 0.165));
        this.survey = new Survey(
                List.of(
                        new Shot(Spread.point(at(0.478, 0.83, 0.122)), receivers),
                        new Shot(Spread.point(at(0, 1, 1)), spread(4, i -> at(i % 2, i < 2 ? 0 : 1, 0.5))),
                        new Shot(Spread.point(at(0.857, 0.5, 0.071)), receivers)),
                water.wavelet(),
                time);
        this.block = Vectors.of(
                domain.nodes(),
                node -> Math.abs(node / (double) domain.nodes() - 0.5) < 0.175
                                && domain.depthOf(node) > domain.depth().last() / 2
                        ? fast
                        : 1500);
    }

    private static Spread spread(int size, IntFunction<double[]> position) {
        return new Spread(IntStream.range(0, size).mapToObj(position).toList());
    }

    /** The point at these shares of the domain's extent. A plane ignores y. */
    double[] at(double x, double y, double z) {
        double[] shares = domain.axes().size() == 2 ? new double[] {x, z} : new double[] {x, y, z};
        return Vectors.of(
                shares.length, axis -> shares[axis] * domain.axes().get(axis).last());
    }

    /** With a free surface, and a density that jumps at the block and is rough elsewhere. */
    Domain marine() {
        RandomGenerator random = new SplittableRandom(1);
        return new Domain(
                domain.axes(),
                true,
                Vectors.of(domain.nodes(), node -> block[node] > 2000 ? 2400 : random.nextDouble(1000, 1300)));
    }
}
