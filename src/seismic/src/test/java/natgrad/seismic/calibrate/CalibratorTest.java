package natgrad.seismic.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Gate;
import natgrad.seismic.Gathers;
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
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalibratorTest {
    private static final Domain DOMAIN = new Domain(new Axis(80, 20), new Axis(30, 20));
    private static final Axis TIME = new Axis(251, 0.008);
    private static final double[] VELOCITY = Vectors.of(DOMAIN.nodes(), node -> 1500 + DOMAIN.depthOf(node));
    private static final Wavelet RICKER = Wavelet.ricker(6, 0.2);
    private static final int RECEIVERS = 30;
    private static final Spread LINE = Spread.line(new Axis(RECEIVERS, 50, 40), 30);
    private static final Survey SURVEY = new Survey(
            IntStream.range(0, 4)
                    .mapToObj(i -> new Shot(Spread.point(215 + 400 * i, 70), LINE))
                    .toList(),
            RICKER,
            TIME);
    private static final List<float[]> DATA = model(DOMAIN, SURVEY);

    private static Plan plan(Domain domain, Survey survey) {
        return new Plan(
                Backends.cpu(),
                domain,
                survey,
                VelocityRange.of(VELOCITY),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.LOSS, survey));
    }

    private static List<float[]> model(Domain domain, Survey survey) {
        try (WaveSolver solver = new WaveSolver(plan(domain, survey))) {
            return solver.in(VELOCITY).model();
        }
    }

    private static Calibration calibrate(Survey survey, Gathers data, Calibrator.Freedom freedom) {
        return new Calibrator(survey, data, Ranks.ALONE, freedom, new int[] {2}, 2100)
                .in(VELOCITY, List.of(plan(DOMAIN, survey)));
    }

    private static Calibration calibrate(Gathers data) {
        return calibrate(SURVEY, data, Calibrator.Freedom.AS_NEEDED);
    }

    /** How far the corrected data are from those of the calibration's wavelet. */
    private static double mismatch(Calibration found) {
        return Vectors.relativeError(
                Floats.join(IntStream.range(0, 4)
                        .mapToObj(found.corrected()::gather)
                        .toList()),
                Floats.join(model(DOMAIN, SURVEY.firing(found.wavelet()))));
    }

    @ParameterizedTest
    @CsvSource({"0, 1e-9, 0, 0.01", "0.3, 1e9, 0, 0.05", "0, 1, 0.25, 0.02"})
    void recoversAWaveletWithABubbleAtAnyAmplitudeAndUnderAMute(
            double noise, double amplitude, double muted, double tolerance) {
        double[] pulse = Arrays.copyOf(RICKER.resampled(TIME.spacing()), 100);
        double[] fired = Vectors.of(pulse.length, i -> amplitude * (-pulse[i] + (i >= 15 ? 0.4 * pulse[i - 15] : 0)));
        List<float[]> data = model(DOMAIN, SURVEY.firing(new Wavelet(fired, TIME.spacing())));
        new AddedNoise(noise, 0, 1).addTo(SURVEY, data);
        // One time for all offsets, which cuts into the wavelet on the near traces.
        List<Gate> gates = Collections.nCopies(RECEIVERS, new Gate(1, muted, Double.POSITIVE_INFINITY, 0));
        Survey probing = new Survey(
                SURVEY.shots().stream()
                        .map(shot -> new Shot(shot.sources(), shot.amplitudes(), LINE, gates))
                        .toList(),
                Wavelet.ricker(8.5, 0.18),
                TIME);

        Calibration found = calibrate(probing, data::get, Calibrator.Freedom.WAVELET);

        assertThat(found.source()).isEqualTo(Calibration.Wavelets.ESTIMATED);
        assertThat(Vectors.relativeError(Arrays.copyOf(found.wavelet().samples(), fired.length), fired))
                .isLessThan(tolerance);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1.05, -1, 1000})
    void fitsTheScaleOfAGivenWaveletAndNothingElse(double scale) {
        Calibration found = calibrate(shot -> Floats.scale(scale, DATA.get(shot)));
        assertThat(found.source()).isEqualTo(Calibration.Wavelets.GIVEN);
        assertThat(found.gains().scale()).isCloseTo(scale, withinPercentage(0.01));
        assertThat(found.gains().varyByShot() || found.gains().varyByReceiver()).isFalse();
        assertThat(found.fit().misfit()).isLessThan(1e-4);
    }

    @Property(tries = 5, seed = "3")
    void undoesGainsAndReversedPolarities(@ForAll long seed) {
        Random random = new Random(seed);
        double[] shots = random.doubles(4, 0.5, 2).toArray();
        double[] receivers = random.doubles(RECEIVERS, 0.7, 1.3).toArray();
        receivers[random.nextInt(RECEIVERS)] *= -1;
        Calibration found = calibrate(shot ->
                Floats.of(DATA.get(shot).length, i -> shots[shot] * receivers[i / TIME.size()] * DATA.get(shot)[i]));
        assertThat(found.source()).isEqualTo(Calibration.Wavelets.GIVEN);
        assertThat(mismatch(found)).isLessThan(1e-3);
    }

    @Test
    void givesEachShotItsOwnWaveletWhereTheyDiffer() {
        List<float[]> data = IntStream.range(0, 4)
                .mapToObj(shot -> model(DOMAIN, SURVEY.firing(Wavelet.ricker(5.4 + 0.2 * shot, 0.2 + 0.02 * shot)))
                        .get(shot))
                .toList();
        Calibration found = calibrate(data::get);
        assertThat(found.source()).isEqualTo(Calibration.Wavelets.PER_SHOT);
        assertThat(found.fit().heldOut().misfit()).isLessThan(0.02);
        assertThat(mismatch(found)).isLessThan(0.02);
    }

    @Test
    void aHeldOutShotChangesNothingButItsOwnFit() {
        Calibration found = calibrate(shot -> shot == 2 ? DATA.getFirst() : DATA.get(shot));
        assertThat(found.wavelet().samples()).isEqualTo(RICKER.samples());
        assertThat(found.corrected().gather(1)).isEqualTo(DATA.get(1));
        assertThat(found.fit().heldOut().misfit()).isGreaterThan(0.8);
    }

    @Test
    void noiseIsNotCountedAsUnexplainedAndALateWaveletSkipsCycles() {
        List<float[]> noisy = DATA.stream().map(float[]::clone).toList();
        new AddedNoise(0.3, 0, 1).addTo(SURVEY, noisy);
        Fit.Prediction right = calibrate(noisy::get).fit().heldOut();
        assertThat(right.unexplained()).isLessThan(0.4 * right.misfit());
        assertThat(right.cycleSkipped()).isZero();

        Survey shifted = SURVEY.firing(Wavelet.ricker(6, 0.35));
        assertThat(calibrate(shifted, DATA::get, Calibrator.Freedom.NOTHING)
                        .fit()
                        .heldOut()
                        .cycleSkipped())
                .isEqualTo(1);
    }

    @Test
    void choosesTheDensityThatMadeTheData() {
        Domain layered = new Domain(
                DOMAIN.axes(), false, Vectors.of(DOMAIN.nodes(), node -> DOMAIN.depthOf(node) < 200 ? 1 : 2));
        for (Domain made : List.of(DOMAIN, layered)) {
            Calibration found = new Calibrator(
                            SURVEY,
                            model(made, SURVEY)::get,
                            Ranks.ALONE,
                            Calibrator.Freedom.AS_NEEDED,
                            new int[0],
                            2100)
                    .in(VELOCITY, List.of(plan(DOMAIN, SURVEY), plan(layered, SURVEY)));
            assertThat(found.domain()).isSameAs(made);
        }
    }
}
