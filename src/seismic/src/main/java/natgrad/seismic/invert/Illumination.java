package natgrad.seismic.invert;

import java.util.List;
import java.util.random.RandomGenerator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.wave.WaveSolver;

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

    /** The shots to migrate. Each costs two sweeps. */
    static Sampling probes(Survey survey) {
        int all = survey.shots().size();
        boolean shared = survey.sharesReceivers();
        return new Sampling(shared ? 1 : Math.min(all, Math.max(FEWEST_PROBES, all / SHOTS_PER_PROBE)), all, shared);
    }

    /** The diagonal of a preconditioner. */
    static double[] scales(
            Study study, Band band, Mesh mesh, WaveSolver solver, double[] velocity, RandomGenerator random) {
        double[] model = mesh.map().apply(velocity);
        double[] squares = new double[velocity.length];
        for (Shot shot : probes(band.survey()).experiments(band, random).get().shots()) {
            float[] noise = Floats.of(band.survey().gatherSize(shot), _ -> random.nextGaussian());
            double[] image =
                    mesh.map().applyTranspose(solver.in(model, List.of(shot)).migrate(false, (_, _) -> noise));
            squares = Vectors.add(squares, 1, Vectors.multiply(image, image));
        }
        Domain domain = study.domain();
        double wavelength = study.typicalVelocity() / band.cutoff();
        LinearOperator blur =
                GridMaps.average(domain.axes(), domain.axes(), axis -> wavelength * (axis == 0 ? ACROSS : DOWN));
        double[] counted =
                Vectors.of(velocity.length, node -> study.bounds().isFixed(node) || domain.isEdge(node) ? 0 : 1);
        double[] sum = blur.apply(Vectors.multiply(counted, squares));
        double[] count = blur.apply(counted);
        double[] smooth = Vectors.of(sum.length, node -> count[node] > 0 ? sum[node] / count[node] : 0);
        double best = Vectors.maxAbs(Vectors.multiply(counted, smooth));
        return Vectors.of(
                sum.length,
                node -> (domain.isEdge(node) ? EDGE : 1)
                        * Math.pow(FLOOR + (best > 0 ? smooth[node] / best : 1), -EXPONENT));
    }
}
