package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.NotFiniteException;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Grids, paths and contrasts that are hard on the scheme. */
class AccuracyTest {
    private static final Scene SCENE = Scene.PLANE;

    private static double error(DensityStep step) {
        return step.error(step.plan(Backends.cpu()));
    }

    private static List<Axis> box(double width, double depth, double dx, double dz) {
        return List.of(new Axis(1 + (int) (width / dx), dx), new Axis(1 + (int) (depth / dz), dz));
    }

    @ParameterizedTest
    @CsvSource({"50, 50", "10, 10", "5, 5", "20, 1"})
    void aFineGridIsNoWorseThanACoarseOne(double dx, double dz) {
        assertThat(error(new DensityStep(
                        new Analytic(4500, 3, 0.5),
                        box(1200, 400, dx, dz),
                        1,
                        1,
                        new double[] {50, 50},
                        Spread.point(1150, 50))))
                .isLessThan(0.01);
    }

    @Test
    void wavesMayGrazeTheAbsorbingTopFor15Kilometres() {
        assertThat(error(new DensityStep(
                        new Analytic(1500, 5, 0.3),
                        box(15_200, 600, 20, 20),
                        1,
                        1,
                        new double[] {100, 20},
                        Spread.point(15_100, 20))))
                .isLessThan(0.02);
    }

    /** The step lies at 90 m. A source at 85 m is spread over nodes on both sides of it. */
    private static DensityStep step(double ratio, double depth) {
        return new DensityStep(
                new Analytic(2500, 6, 0.25),
                box(1400, 500, 20, 20),
                5,
                ratio,
                new double[] {100, depth},
                Spread.line(new Axis(5, 200, 300), 40));
    }

    @ParameterizedTest
    @CsvSource({"5, 40", "0.2, 40", "2, 85", "5, 85", "0.2, 85"})
    void aStepInDensityIsWithinThreePercent(double ratio, double depth) {
        assertThat(error(step(ratio, depth))).isLessThan(0.03);
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 25, 75, 0.0012})
    void aStrongerOneIsRefusedWithTheLimitAndTheWayToModelAir(double ratio) {
        assertThatThrownBy(() -> step(ratio, 40).plan(Backends.cpu()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("a factor of 5.", "z = 100.0 m", "free_surface");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void wavesDieAwayInTheRoughestDensityThatIsAccepted(int seed) {
        RandomGenerator random = new SplittableRandom(seed);
        double[] density =
                Vectors.of(SCENE.block.length, node -> (seed == 1 ? node % 2 == 0 : random.nextBoolean()) ? 1 : 5);
        Survey survey = new Survey(SCENE.survey.shots().subList(0, 1), SCENE.water.wavelet(), new Axis(1500, 0.007));
        float[] trace = model(new Domain(SCENE.domain.axes(), seed == 2, density), survey, SCENE.block);
        assertThat(Floats.energy(trace, 1400, 1500)).isLessThan(1e-3 * Floats.energy(trace, 0, 100));
    }

    private static float[] model(Domain domain, Survey survey, double[] velocity) {
        try (WaveSolver solver =
                BackendContract.solver(Backends.cpu(), domain, survey, SCENE.block, Numerics.AUTOMATIC)) {
            return solver.in(velocity).model().getFirst();
        }
    }

    @Test
    void tracesThatOverflowAreAnError() {
        Wavelet wavelet = SCENE.water.wavelet();
        Survey loud = SCENE.survey.firing(new Wavelet(Vectors.scale(1e42, wavelet.samples()), wavelet.interval()));
        assertThatThrownBy(() -> model(SCENE.domain, loud, SCENE.block)).isInstanceOf(NotFiniteException.class);
    }

    @Test
    void aModelTooSlowForTheGridIsRefused() {
        assertThatThrownBy(() -> model(SCENE.domain, SCENE.survey, Vectors.filled(SCENE.block.length, 800)))
                .hasMessageContaining("falls to 800 m/s");
    }
}
