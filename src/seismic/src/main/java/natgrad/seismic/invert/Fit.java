package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.WaveSolver;

/**
 * How well a model explains a survey, after the gates but without any band's filter. It costs one solve.
 *
 * @param misfit ‖modelled − observed‖ / ‖observed‖ over all shots
 * @param modelled the gathers of a few of the first rank's shots, by their indexes
 */
public record Fit(double misfit, double[] byShot, Map<Integer, float[]> modelled) {
    private static final int KEPT_SHOTS = 2;

    static Fit of(Plan plan, Gathers observed, double[] velocity, Ranks ranks) {
        Survey survey = plan.survey();
        int shots = survey.shots().size();
        int[] own = ranks.share(shots);
        double[] residual = new double[shots];
        double[] data = new double[shots];
        int[] wanted = Arrays.stream(survey.spreadOut(KEPT_SHOTS))
                .map(shot -> shot - ranks.owner(shot))
                .toArray();
        Map<Integer, float[]> kept = new ConcurrentHashMap<>();
        MiniBatch miniBatch = MiniBatch.whole(survey, observed, ranks);
        try (WaveSolver solver = new WaveSolver(plan)) {
            solver.in(velocity, miniBatch.shots()).visit(false, (index, modelled) -> {
                int shot = own[index];
                float[] gather = miniBatch.observed().gather(index);
                residual[shot] =
                        2 * Misfit.L2.measure(modelled, gather, survey.time().size(), new float[modelled.length]);
                data[shot] = Floats.energy(gather, 0, gather.length);
                if (Arrays.binarySearch(wanted, shot) >= 0) {
                    kept.put(shot, modelled);
                }
            });
        }
        ranks.sum(residual);
        ranks.sum(data);
        return new Fit(
                Math.sqrt(Vectors.sum(residual, 0, shots) / Vectors.sum(data, 0, shots)),
                Vectors.of(shots, shot -> Math.sqrt(residual[shot] / data[shot])),
                new TreeMap<>(kept));
    }
}
