package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Penalty;
import natgrad.core.problem.Problem;
import natgrad.core.problem.Roughness;
import natgrad.seismic.calibrate.Fit;

/**
 * The regularisation of one stage, on the update δ = velocity − start.
 *
 * <p>The default prior multiplies the misfit by 1 + (h + 0.1) (40 mean((δ / start)²) + 8 mean(TV(δ))), where h is the held-out
 * shots' relative misfit. As a product it has no units, and weighs as much as the residual does. The factor h makes it
 * stronger still where the data cannot be predicted, since such errors are coherent and do not average out. So nodes
 * that the data hardly see stay near the start, and exact data are in the end fitted freely.
 */
final class Penalties {
    /** Even data that are predicted perfectly leave parts of the model undetermined. */
    private static final double LEAST_DOUBT = 0.1;

    private static final double PULL = 40;
    private static final double VARIATION = 8;

    /** The prior's total variation is the relative change over this share of the shortest typical wavelength. */
    private static final double LENGTH = 0.15;

    /** Total variation is rounded off below this relative change. */
    private static final double CORNER = 0.03;

    private Penalties() {}

    static Problem addTo(
            Problem problem,
            InversionInput input,
            Band band,
            InversionOptions options,
            Fit.Prediction heldOut,
            double[] illumination) {
        List<Axis> axes = input.domain().axes();
        double strength = options.prior * (heldOut.misfit() + LEAST_DOUBT) * coherence(heldOut);
        Problem result = strength > 0
                ? prior(input, strength / seenNodes(input, illumination), options.totalVariation.isEmpty())
                        .scaling(problem)
                : problem;
        double slope = input.typicalVelocity() / input.domain().depth().spacing();
        double perNode = band.energy() / input.domain().nodes();
        double variation = options.totalVariation.orElse(0) * perNode;
        if (variation > 0) {
            result = Roughness.totalVariation(axes, input.start(), variation / slope, CORNER * slope)
                    .addedTo(result);
        }
        if (options.smoothness > 0) {
            result = Roughness.smoothness(axes, input.start(), 2 * options.smoothness * perNode / (slope * slope))
                    .addedTo(result);
        }
        return result;
    }

    /** Random noise averages out, and needs little prior. This falls from 1 once noise is over half of the residual's energy. */
    private static double coherence(Fit.Prediction heldOut) {
        double share = heldOut.misfit() > 0 ? Math.pow(heldOut.unexplained() / heldOut.misfit(), 2) : 1;
        return Math.min(1, 4 * share * share);
    }

    /** The means are over the nodes that the survey sees, so that a model larger than the survey gets no weaker prior. */
    private static long seenNodes(InversionInput input, double[] illumination) {
        return illumination.length == 0
                ? input.start().length
                : Math.max(
                        1,
                        Arrays.stream(illumination)
                                .filter(seen -> seen >= Illumination.FLOOR)
                                .count());
    }

    private static Penalty prior(InversionInput input, double perNode, boolean withVariation) {
        double[] start = input.start();
        Penalty pull = Penalty.towards(
                start, Vectors.of(start.length, node -> 2 * PULL * perNode / (start[node] * start[node])));
        // The typical velocity over LENGTH wavelengths.
        double slope = input.survey().wavelet().highestFrequency() / LENGTH;
        return withVariation
                ? pull.plus(Roughness.totalVariation(
                        input.domain().axes(), start, VARIATION * perNode / slope, CORNER * slope))
                : pull;
    }
}
