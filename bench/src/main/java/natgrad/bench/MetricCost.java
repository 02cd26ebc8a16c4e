package natgrad.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.seismic.engine.LinearisedModelling;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.misfit.TraceMetrics;

/** Prints what each trace metric adds to a Gram product. The metrics take turns, so that drifts in speed cancel. */
public final class MetricCost {
    private static final List<String> METRICS = List.of("l2", "h1", "h-1", "hdot1", "fisher-rao", "w2");
    private static final int WARM_UP = 2;
    private static final int ROUNDS = 7;

    private MetricCost() {}

    public static void main(String[] arguments) {
        Work work = Work.MARMOUSI;
        double[] velocity = work.velocity();
        double[] change = Vectors.gaussian(velocity.length, new SplittableRandom(1));
        double[][] seconds = new double[METRICS.size()][WARM_UP + ROUNDS];
        try (WaveSolver solver = work.solver("cpu", Numerics.AUTOMATIC, Problem.Need.JACOBIAN)) {
            LinearisedModelling fields = solver.in(velocity);
            List<LinearOperator> grams = METRICS.stream()
                    .map(name ->
                            fields.gram(TraceMetrics.named(name, work.survey().wavelet())))
                    .toList();
            for (int round = 0; round < WARM_UP + ROUNDS; round++) {
                for (int metric = 0; metric < grams.size(); metric++) {
                    long began = System.nanoTime();
                    var _ = grams.get(metric).apply(change);
                    seconds[metric][round] = (System.nanoTime() - began) * 1e-9;
                }
            }
        }
        for (int metric = 1; metric < METRICS.size(); metric++) {
            double[] own = seconds[metric];
            double[] shares = Vectors.of(ROUNDS, round -> own[WARM_UP + round] / seconds[0][WARM_UP + round] - 1);
            Arrays.sort(shares);
            IO.println(String.format(Locale.ROOT, "%s %.1f%%", METRICS.get(metric), 100 * shares[ROUNDS / 2]));
        }
    }
}
