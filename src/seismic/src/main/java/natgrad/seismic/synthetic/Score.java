package natgrad.seismic.synthetic;

import java.util.function.IntPredicate;
import natgrad.seismic.Domain;

/**
 * How near a model is to the truth, over the nodes that may change.
 *
 * @param modelError ‖v − truth‖ / ‖truth‖
 * @param ssim the structural similarity as scikit-image has it by default: uniform windows of 7 nodes along each axis,
 *     sample variances, and the truth's range. It is NaN where no window fits, or the truth is uniform.
 */
public record Score(double modelError, double ssim) {
    public static Score of(Domain domain, double[] model, double[] truth, IntPredicate fixed) {
        double error = 0;
        double norm = 0;
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (int node = 0; node < truth.length; node++) {
            if (!fixed.test(node)) {
                error += (model[node] - truth[node]) * (model[node] - truth[node]);
                norm += truth[node] * truth[node];
                least = truth[node] < least ? truth[node] : least;
                most = truth[node] > most ? truth[node] : most;
            }
        }
        return new Score(
                Math.sqrt(error / norm),
                most > least ? Similarity.mean(domain.axes(), model, truth, fixed, most - least) : Double.NaN);
    }
}
