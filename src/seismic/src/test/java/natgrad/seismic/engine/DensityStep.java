package natgrad.seismic.engine;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;

/**
 * A source above a flat step in density, in one velocity. The step then reflects R = (ratio − 1) / (ratio + 1) at every
 * angle and passes 1 + R, so the exact traces are those of the source and its image.
 *
 * @param above the nodes in depth that lie above the step
 */
record DensityStep(Analytic wave, List<Axis> axes, int above, double ratio, double[] source, Spread receivers) {
    /** From 3.2 points in the shortest wavelength, up to 100 in a plane and 16 in a volume. */
    static DensityStep random(int dimensions, RandomGenerator random) {
        double velocity = between(300, 6000, random);
        double frequency = between(2, 80, random);
        double wavelength = velocity / frequency;
        double coarse = wavelength / 2.77 / between(3.2, dimensions == 2 ? 100 : 16, random);
        int fine = random.nextInt(dimensions);
        double aspect = between(1, dimensions == 2 ? 5 : 1.5, random);
        double length = wavelength * (dimensions == 2 ? between(1.5, 10, random) : 2);
        List<Axis> axes = IntStream.range(0, dimensions)
                .mapToObj(axis -> {
                    double spacing = axis == fine ? coarse / aspect : coarse;
                    return new Axis(2 + (int) ((axis == 0 ? length : wavelength) / spacing), spacing);
                })
                .toList();
        Axis down = axes.getLast();
        int above = random.nextInt(1, down.size());
        DoubleFunction<double[]> at = x -> dimensions == 2
                ? new double[] {x, random.nextDouble(down.last())}
                : new double[] {x, random.nextDouble(axes.get(1).last()), random.nextDouble(down.last())};
        double[] source = at.apply(random.nextDouble(0.1 * length));
        source[dimensions - 1] = random.nextDouble((above - 0.5) * down.spacing());
        return new DensityStep(
                new Analytic(velocity, frequency, 1.5 / frequency),
                axes,
                above,
                random.nextInt(3) == 0 ? 1 : between(0.2, 5, random),
                source,
                new Spread(IntStream.range(0, 4)
                        .mapToObj(_ -> at.apply(length * random.nextDouble(0.6, 1)))
                        .toList()));
    }

    private static double between(double low, double high, RandomGenerator random) {
        return low * Math.pow(high / low, random.nextDouble());
    }

    private Axis time() {
        double period = 1 / wave.frequency();
        return new Axis((int) (12 * (axes.getFirst().last() / wave.velocity() / period + 4)), period / 12);
    }

    Plan plan(Backend backend) {
        int depth = axes.getLast().size();
        double[] density = Vectors.of(ratio == 1 ? 0 : Axis.nodes(axes), node -> node % depth < above ? 1 : ratio);
        Survey survey = new Survey(List.of(new Shot(Spread.point(source), receivers)), wave.wavelet(), time());
        return new Plan(
                backend,
                new Domain(axes, false, density),
                survey,
                new VelocityRange(wave.velocity(), wave.velocity()),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.LOSS, survey));
    }

    double error(Plan plan) {
        int z = axes.size() - 1;
        double step = (above - 0.5) * axes.getLast().spacing();
        double[] image = source.clone();
        image[z] = 2 * step - source[z];
        Axis time = time();
        double[] direct = wave.gather(source, receivers, time);
        double[] mirrored = wave.gather(image, receivers, time);
        double reflection = (ratio - 1) / (ratio + 1);
        double[] exact = Vectors.of(
                direct.length,
                i -> direct[i]
                        + reflection * (receivers.position(i / time.size())[z] < step ? mirrored[i] : direct[i]));
        try (WaveSolver solver = new WaveSolver(plan)) {
            double[] velocity = Vectors.filled(Axis.nodes(axes), wave.velocity());
            return Vectors.relativeError(Floats.join(solver.in(velocity).model()), exact);
        }
    }
}
