package natgrad.seismic.invert;

import java.util.List;
import java.util.random.RandomGenerator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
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
    private static final double FLOOR = 1e-4;

    /** Undoing all of the fall with depth would give the least certain nodes the largest steps. */
    private static final double EXPONENT = 0.85;

    /** An edge node carries on through the absorbing layer, so the data feel it far more than its neighbours. */
    private static final double EDGE = 0.3;

    /** Where the spread moves, one shot in this many is migrated, or this many at least. */
    private static final int SHOTS_PER_PROBE = 4;

    private static final int FEWEST_PROBES = 6;

    private Illumination() {}

    /** The shots to migrate, whatever the number of ranks. Each costs two sweeps. */
    static Sampling probes(Survey survey) {
        int all = survey.shots().size();
        boolean shared = survey.sharesReceivers();
        return Sampling.of(shared ? 1 : Math.max(FEWEST_PROBES, all / SHOTS_PER_PROBE), all, shared, Ranks.ALONE);
    }

    /** The diagonal of a preconditioner. */
    static double[] scales(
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
        double[] seen =
                blur.apply(Vectors.multiply(counted, squares(input.ranks(), band, grid, solver, velocity, random)));
        double[] count = blur.apply(counted);
        double best = 0;
        for (int node = 0; node < seen.length; node++) {
            seen[node] = count[node] > 0 ? seen[node] / count[node] : 0;
            best = Math.max(best, counted[node] * seen[node]);
        }
        for (int node = 0; node < seen.length; node++) {
            seen[node] =
                    (domain.isEdge(node) ? EDGE : 1) * Math.pow(FLOOR + (best > 0 ? seen[node] / best : 1), -EXPONENT);
        }
        return seen;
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
                        .applyTranspose(solver.in(model, List.of(shot)).migrate(false, (_, _) -> noise));
                for (int node = 0; node < image.length; node++) {
                    squares[node] += image[node] * image[node];
                }
            }
        }
        return ranks.sum(squares);
    }
}
