package natgrad.seismic.invert;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.problem.Problem;
import natgrad.core.problem.Roughness;

/** The roughness penalties of one band, on the change from the starting model. */
final class Penalties {

    /** Total variation is rounded off below this relative change from node to node. */
    private static final double CORNER = 0.03;

    /** The automatic total variation: a relative change of 1 between two nodes costs this many noise variances. */
    private static final double NOISE_VARIANCES = 3;

    private Penalties() {}

    static Problem addTo(Problem problem, InversionInput input, Band band, InversionOptions options) {
        List<Axis> axes = input.domain().axes();
        double slope = input.typicalVelocity() / input.domain().depth().spacing();
        double perNode = band.energy() / input.domain().nodes();

        double automatic = band.isClean() || options.misfit == Misfit.W2 ? 0 : NOISE_VARIANCES * band.noiseVariance();
        double variation =
                options.totalVariation.isPresent() ? options.totalVariation.getAsDouble() * perNode : automatic;
        Problem result = problem;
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
}
