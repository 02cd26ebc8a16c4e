package natgrad.seismic.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.synthetic.AddedNoise;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaveletEstimationTest {
    private static final Domain DOMAIN = new Domain(new Axis(80, 20), new Axis(30, 20));
    private static final Axis TIME = new Axis(251, 0.008);
    private static final double[] VELOCITY = Vectors.of(DOMAIN.nodes(), node -> 1500 + DOMAIN.depthOf(node));

    private static Plan plan(Survey survey) {
        return new Plan(
                Backends.cpu(),
                DOMAIN,
                survey,
                VelocityRange.of(VELOCITY),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.LOSS, survey));
    }

    @ParameterizedTest
    @CsvSource({"0, 1e-9, 0.01", "0.3, 1e9, 0.05"})
    void recoversAWaveletWithABubbleAtAnyAmplitude(double noise, double amplitude, double tolerance) {
        double[] pulse = Arrays.copyOf(Wavelet.ricker(6, 0.2).resampled(TIME.spacing()), TIME.size() / 2 + 1);
        double[] fired = Vectors.of(pulse.length, i -> amplitude * (-pulse[i] + (i >= 15 ? 0.4 * pulse[i - 15] : 0)));
        List<Shot> shots = IntStream.range(0, 4)
                .mapToObj(i ->
                        new Shot(Spread.point(110 + 200 * i, 50), Spread.line(new Axis(20, 30, 210 + 200 * i), 30)))
                .toList();
        Survey survey = new Survey(shots, new Wavelet(fired, TIME.spacing()), TIME);
        List<float[]> data;
        try (WaveSolver solver = new WaveSolver(plan(survey))) {
            data = solver.in(VELOCITY).model();
        }
        new AddedNoise(noise, 0, 1).addTo(survey, data);
        WaveletEstimation estimation =
                new WaveletEstimation(plan(survey.firing(Wavelet.ricker(8.5, 0.18))), data::get, Ranks.ALONE);
        assertThat(Vectors.relativeError(Arrays.copyOf(estimation.in(VELOCITY).samples(), fired.length), fired))
                .isLessThan(tolerance);
        assertThat(estimation.solves()).isEqualTo(1);
    }
}
