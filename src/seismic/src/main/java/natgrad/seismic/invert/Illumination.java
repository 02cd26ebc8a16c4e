package natgrad.seismic.invert;

import java.util.List;
import java.util.random.RandomGenerator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.optimise.Preconditioner;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.WaveSolver;

/**
 * How well a survey sees each node: the diagonal of JᵀJ. Migrating white noise gives an image whose expected square is
 * that diagonal, with the sources, the receivers, the band and the length of the record all in it. Smoothing stands in
 * for the expectation.
 */
final class Illumination {
    /** The half-widths of the smoothing, in the band's shortest wavelengths. */
    private static final double ACROSS = 3;

    private static final double DOWN = 0.5;

    /** Nodes seen less well than this share of the best are amplified no further. */
    static final double FLOOR = 1e-4;

    /** The same in a low band, whose smooth changes to such nodes the whole band could not undo. */
    private static final double LOW_BAND_FLOOR = 3e-3;

    /** Undoing all of the fall with depth would give the least certain nodes the largest steps. */
    private static final double EXPONENT = 0.85;

    /** An edge node carries on through the absorbing layer, so the data feel it far more than its neighbours. */
    private static final double EDGE = 0.2;

    /** What is left of a step's part that is smoother than a wavelength, where that is damped. */
    private static final double SMOOTH_GAIN = 0.25;

    /** Where the spread moves, one shot in this many is migrated, or this many at least. */
    private static final int SHOTS_PER_PROBE = 4;

    private static final int FEWEST_PROBES = 6;

    private Illumination() {}

    /** The shots to migrate, whatever the number of ranks. Each costs two sweeps. */
    static Sampling probes(Survey survey) {
        int all = survey.shots().size();
        boolean shared = survey.sharesReceivers();
        return Sampling.of(
                shared ? 1 : Math.max(FEWEST_PROBES, all / SHOTS_PER_PROBE), all, shared, new int[0], Ranks.ALONE);
    }

    /** The diagonal of JᵀJ, as a share of its largest value on a node that may change. */
    static double[] measure(
            InversionInput input,
            Band band,
            BandGrid grid,
            WaveSolver solver,
            double[] velocity,
            RandomGenerator random) {
        Domain domain = input.domain();
        double wavelength = input.typicalVelocity() / band.cutoff();
        int depth = domain.axes().size() - 1;
        LinearOperator blur = GridMaps.blur(domain.axes(), axis -> wavelength * (axis == depth ? DOWN : ACROSS));
        double[] counted =
                Vectors.of(velocity.length, node -> input.bounds().isFixed(node) || domain.isEdge(node) ? 0 : 1);
        double[] sums =
                blur.apply(Vectors.multiply(counted, squares(input.ranks(), band, grid, solver, velocity, random)));
        double[] count = blur.apply(counted);
        double[] seen = Vectors.of(sums.length, node -> count[node] > 0 ? sums[node] / count[node] : 0);
        double best = Vectors.maxAbs(Vectors.multiply(counted, seen));
        return best > 0 ? Vectors.scale(1 / best, seen) : Vectors.filled(seen.length, 1);
    }

    /**
     * A preconditioner that undoes the illumination.
     *
     * <p>A smooth change delays whole wavefronts, so the data are far more sensitive to it than the diagonal says, and it
     * would limit the length of every step. The first stages exist to find such changes. After them they are damped,
     * which lets the detail converge faster.
     */
    static Preconditioner preconditioner(
            InversionInput input, Band band, double[] seen, boolean wholeBand, boolean dampsSmooth) {
        Domain domain = input.domain();
        LinearOperator filter = LinearOperator.identity(seen.length);
        double floor = wholeBand ? FLOOR : LOW_BAND_FLOOR;
        if (dampsSmooth) {
            LinearOperator smooth = GridMaps.blur(domain.axes(), _ -> input.typicalVelocity() / band.cutoff());
            filter = filter.congruent(filter.plus(smooth.scaled(Math.sqrt(SMOOTH_GAIN) - 1)));
        }
        return new Preconditioner(
                Vectors.of(
                        seen.length,
                        node -> (domain.isEdge(node) ? EDGE : 1) * Math.pow(floor + seen[node], -EXPONENT)),
                filter);
    }

    /** The sum of the squares of the probes' images. Probes need no data, so they are simply dealt to the ranks. */
    private static double[] squares(
            Ranks ranks, Band band, BandGrid grid, WaveSolver solver, double[] velocity, RandomGenerator random) {
        double[] model = grid.model(velocity);
        double[] squares = new double[velocity.length];
        List<Shot> probes =
                probes(band.survey()).miniBatches(band, random).get().shots();
        // Each rank draws all the noise, which keeps the ranks' generators in step.
        for (int probe = 0; probe < probes.size(); probe++) {
            Shot shot = probes.get(probe);
            float[] noise = Floats.of(band.survey().gatherSize(shot), _ -> random.nextGaussian());
            if (ranks.owns(probe)) {
                double[] image = grid.map()
                        .applyTranspose(
                                solver.in(model, List.of(shot)).migrate(false, (_, _) -> band.transposedFilter(noise)));
                for (int node = 0; node < image.length; node++) {
                    squares[node] += image[node] * image[node];
                }
            }
        }
        return ranks.sum(squares);
    }
}
