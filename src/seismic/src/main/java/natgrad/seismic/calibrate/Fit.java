package natgrad.seismic.calibrate;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Shot;

/**
 * How well a model explains a survey, after the gates and the fitted wavelets and gains, but without any band's filter.
 *
 * @param misfit ‖modelled − observed‖ / ‖observed‖ over all shots
 * @param byShot the same for each shot
 * @param heldOut the figures of the shots that are kept out of the fit, or of all shots if none is
 * @param modelled the gathers of a few of the first rank's shots, by their indexes
 */
public record Fit(double misfit, double[] byShot, Prediction heldOut, Map<Integer, float[]> modelled) {
    /**
     * How well some shots are predicted. Every trace counts alike, so that the loud near ones do not hide the rest.
     *
     * @param misfit the root mean square, over the traces, of ‖modelled − observed‖ / ‖observed‖
     * @param unexplained the same after the noise's energy is taken from each residual's
     * @param nearUnexplained the same for the quarter of each shot's traces that are nearest to its source
     * @param cycleSkipped the share of the traces that match best when moved by more than half a period
     */
    public record Prediction(double misfit, double unexplained, double nearUnexplained, double cycleSkipped) {}

    static Fit of(
            List<Shot> shots, List<List<TraceFit>> traces, Gains gains, int[] judged, Map<Integer, float[]> modelled) {
        double[] residual = Vectors.of(
                traces.size(),
                shot -> IntStream.range(0, traces.get(shot).size())
                        .mapToDouble(i -> traces.get(shot).get(i).residual(gains.scale() * gains.of(shot, i)))
                        .sum());
        double[] data = Vectors.of(
                traces.size(),
                shot -> traces.get(shot).stream()
                        .mapToDouble(TraceFit::observed)
                        .sum());
        return new Fit(
                Math.sqrt(Arrays.stream(residual).sum() / Arrays.stream(data).sum()),
                Vectors.of(data.length, shot -> Math.sqrt(residual[shot] / data[shot])),
                prediction(shots, traces, gains, judged),
                modelled);
    }

    /** One trace's residual energy over its observed energy, with and without the noise's part. */
    private record Share(double whole, double unexplained, boolean skipped, boolean near) {}

    private static Prediction prediction(List<Shot> shots, List<List<TraceFit>> traces, Gains gains, int[] judged) {
        List<Share> shares = Arrays.stream(judged)
                .boxed()
                .flatMap(shot -> shares(shots.get(shot), traces.get(shot), i -> gains.scale() * gains.of(shot, i)))
                .toList();
        return new Prediction(
                Math.sqrt(shares.stream().mapToDouble(Share::whole).average().orElse(1)),
                Math.sqrt(shares.stream()
                        .mapToDouble(Share::unexplained)
                        .average()
                        .orElse(1)),
                Math.sqrt(shares.stream()
                        .filter(Share::near)
                        .mapToDouble(Share::unexplained)
                        .average()
                        .orElse(1)),
                shares.stream()
                        .mapToDouble(share -> share.skipped() ? 1 : 0)
                        .average()
                        .orElse(0));
    }

    private static Stream<Share> shares(Shot shot, List<TraceFit> traces, IntToDoubleFunction gain) {
        double[] known = traces.stream()
                .mapToDouble(TraceFit::noise)
                .filter(Double::isFinite)
                .toArray();
        double typicalNoise = known.length == 0 ? 0 : Vectors.median(known);
        double near = IntStream.range(0, traces.size())
                .mapToDouble(shot::offset)
                .sorted()
                .toArray()[traces.size() / 4];
        return TracePair.reached(traces.stream().mapToDouble(TraceFit::observed).toArray())
                .filter(i -> traces.get(i).observed() > 0)
                .mapToObj(i -> {
                    TraceFit trace = traces.get(i);
                    // Two unrelated traces of one strength give 2. One that the waves hardly reach could give anything.
                    double whole = Math.min(2, trace.residual(gain.applyAsDouble(i)) / trace.observed());
                    double noise = (Double.isNaN(trace.noise()) ? typicalNoise : trace.noise()) / trace.observed();
                    return new Share(
                            whole,
                            Math.max(0, whole - noise),
                            trace.isSkipped(gain.applyAsDouble(i)),
                            shot.offset(i) <= near);
                });
    }
}
