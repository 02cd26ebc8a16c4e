package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Bounds;
import natgrad.seismic.Domain;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.VelocityRange;
import org.jspecify.annotations.Nullable;

/**
 * What an inversion is given. It has no place for the true model.
 *
 * @param observed asked only for this rank's shots
 * @param bounds finite and positive, and holding the start
 * @param densityLaw gives a density model from a velocity model. If there is one, the data choose between it and the
 *     domain's own density.
 */
public record InversionInput(
        Domain domain,
        Survey survey,
        Gathers observed,
        double[] start,
        Bounds bounds,
        Ranks ranks,
        @Nullable UnaryOperator<double[]> densityLaw) {
    public InversionInput {
        ranks.requireShotEach(survey.shots().size());
        domain.requirePositive("starting velocity", start);
        domain.requirePositive("lower bound", bounds.lower());
        domain.requirePositive("upper bound", bounds.upper());
        if (IntStream.range(0, start.length)
                .anyMatch(node -> start[node] < bounds.lower()[node] || start[node] > bounds.upper()[node])) {
            throw new InputException("The starting model lies outside the bounds.");
        }
        if (IntStream.range(0, start.length).allMatch(bounds::isFixed)) {
            throw new InputException("Every node is fixed, so there is nothing to invert for.");
        }
    }

    /** With the domain's own density. */
    public InversionInput(Domain domain, Survey survey, Gathers observed, double[] start, Bounds bounds, Ranks ranks) {
        this(domain, survey, observed, start, bounds, ranks, null);
    }

    /** The same for one process. */
    public InversionInput(Domain domain, Survey survey, Gathers observed, double[] start, Bounds bounds) {
        this(domain, survey, observed, start, bounds, Ranks.ALONE);
    }

    /** The same study, in which every gather's length is checked and no node may become slower than this. */
    InversionInput guarded(double slowest) {
        double[] lower = bounds.lower();
        Bounds raised = Arrays.stream(lower).allMatch(bound -> bound >= slowest)
                ? bounds
                : new Bounds(
                        Vectors.of(lower.length, node -> Math.max(lower[node], Math.min(slowest, start[node]))),
                        bounds.upper());
        return new InversionInput(
                domain,
                survey,
                shot -> survey.requireGather(survey.shots().get(shot), observed.gather(shot)),
                start,
                raised,
                ranks,
                densityLaw);
    }

    /** The same input with a calibration's density, wavelet and corrected data. */
    InversionInput calibrated(Calibration calibration) {
        return new InversionInput(
                calibration.domain(),
                survey.firing(calibration.wavelet()),
                calibration.corrected(),
                start,
                bounds,
                ranks);
    }

    /** The domain with the law's density for a model, or the domain itself if there is no law. */
    Domain withLaw(double[] velocity) {
        return densityLaw == null
                ? domain
                : new Domain(domain.axes(), domain.freeSurface(), densityLaw.apply(velocity));
    }

    /** The time step comes from the upper bound, so that steps and memory stay the same throughout. */
    public VelocityRange range() {
        return VelocityRange.of(start).upTo(Vectors.maxAbs(bounds.upper()));
    }

    /** The starting model's mean where it may change, which sets the scale of steps and penalties. */
    double typicalVelocity() {
        return IntStream.range(0, start.length)
                .filter(node -> !bounds.isFixed(node))
                .mapToDouble(node -> start[node])
                .average()
                .orElseThrow();
    }
}
