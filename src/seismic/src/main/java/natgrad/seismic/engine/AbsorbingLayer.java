package natgrad.seismic.engine;

import static natgrad.kernels.Scheme.COLUMN;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;

/**
 * The perfectly matched layers at the two ends of an axis. Their damping rises as σ = σₘ (depth / thickness)³, and two
 * things come back from them:
 *
 * <ul>
 *   <li>A wave at an angle θ from the normal crosses the layer twice, and returns as exp(−σₘ L cos θ / 2v). This calls
 *       for strong damping where waves graze the edge.
 *   <li>Only the stencil's second-order part is matched. The rest reflects in proportion to the wavelength in cells, and
 *       less from a thick, weak layer. This calls for thickness on a fine grid.
 * </ul>
 *
 * @param cells the thickness: the least that keeps both small enough
 * @param peak σₘ, in 1/s
 * @param reflection the trace error to expect from it
 */
record AbsorbingLayer(int cells, double peak, double reflection) {
    static final double TOLERANCE = 0.01;

    /** For a low band of an inversion, which only leads up to the whole band, and whose coarse grid errs by as much. */
    static final double BAND_TOLERANCE = 0.02;

    /** Whoever pays for a grid so fine that it needs a thicker layer expects more of it. */
    private static final double THICK_TOLERANCE = 0.003;

    private static final int THICKEST = 16 * COLUMN;

    /** The least σₘ L / v for the fastest wave, of which 3e-6 then returns at normal incidence. */
    private static final double NORMAL_DAMPING = 25.6;

    // The mismatch reflects MISMATCH × (cells in a wavelength) × (σₘ L / v)^¾ / cells^2.7, by a fit to uniform media.
    private static final double MISMATCH = 0.032;
    private static final double MISMATCH_DAMPING_POWER = 0.75;
    private static final double MISMATCH_THICKNESS_POWER = 2.7;

    /** The shots whose geometry is looked at, beside the first and the last. */
    private static final int SAMPLED_SHOTS = 8;

    /** A path from a source to a receiver by way of an edge: how far it goes towards the edge and back, and along it. */
    private record Path(double across, double along) {
        double cosine(double thickness) {
            return (across + 2 * thickness) / Math.hypot(across + 2 * thickness, along);
        }
    }

    /** One for each axis, of 16 cells if those reflect no more than the tolerance. Without a model, the survey's points are taken
     * to lie in the slowest velocity. */
    static List<AbsorbingLayer> of(
            Domain domain, Survey survey, VelocityRange range, double[] model, double tolerance) {
        List<Shot> shots = IntStream.concat(
                        IntStream.of(survey.spreadOut(SAMPLED_SHOTS)),
                        IntStream.of(0, survey.shots().size() - 1))
                .mapToObj(survey.shots()::get)
                .toList();
        for (Shot shot : shots) {
            domain.requireInside(shot.sources(), "source");
            domain.requireInside(shot.receivers(), "receiver");
        }
        double velocity = model.length == 0
                ? range.slowest()
                : shots.stream()
                        .mapToDouble(
                                shot -> model[domain.nearestNode(shot.sources().position(0))])
                        .max()
                        .orElseThrow();
        double wavelength = velocity / survey.wavelet().meanFrequency();
        double reach = velocity * survey.time().last();
        return IntStream.range(0, domain.axes().size())
                .mapToObj(axis -> thinnest(
                        domain.axes().get(axis).spacing(),
                        paths(domain, axis, shots, reach),
                        velocity,
                        range.fastest(),
                        wavelength,
                        tolerance))
                .toList();
    }

    private static List<Path> paths(Domain domain, int axis, List<Shot> shots, double reach) {
        Axis along = domain.axes().get(axis);
        boolean surface = domain.freeSurface() && axis == domain.axes().size() - 1;
        List<Path> paths = new ArrayList<>();
        for (Shot shot : shots) {
            double source = shot.sources().position(0)[axis];
            for (int index = 0; index < shot.receivers().size(); index++) {
                double receiver = shot.receivers().position(index)[axis];
                double toFirst = surface ? Double.POSITIVE_INFINITY : source + receiver - 2 * along.origin();
                double sideways =
                        Math.sqrt(Math.max(0, Math.pow(shot.offset(index), 2) - Math.pow(source - receiver, 2)));
                paths.add(new Path(Math.min(toFirst, 2 * along.last() - source - receiver), Math.min(sideways, reach)));
            }
        }
        return paths;
    }

    private static AbsorbingLayer thinnest(
            double spacing, List<Path> paths, double velocity, double fastest, double wavelength, double tolerance) {
        for (int cells = COLUMN; ; cells += COLUMN) {
            double thickness = cells * spacing;
            double cosine = paths.stream()
                    .mapToDouble(path -> path.cosine(thickness))
                    .min()
                    .orElseThrow();
            double damping = Math.max(NORMAL_DAMPING * fastest / velocity, -2 * Math.log(TOLERANCE) / cosine);
            double mismatch = MISMATCH
                    * wavelength
                    / spacing
                    * Math.pow(damping, MISMATCH_DAMPING_POWER)
                    / Math.pow(cells, MISMATCH_THICKNESS_POWER);
            if (mismatch <= (cells == COLUMN ? tolerance : THICK_TOLERANCE) || cells == THICKEST) {
                return new AbsorbingLayer(
                        cells, damping * velocity / thickness, Math.hypot(mismatch, Math.exp(-damping * cosine / 2)));
            }
        }
    }
}
