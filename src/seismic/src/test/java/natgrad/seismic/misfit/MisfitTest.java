package natgrad.seismic.misfit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import java.util.function.UnaryOperator;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.data.CausalFilter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MisfitTest {
    private static final int SAMPLES = 120;

    private static float[] pulses(double centre) {
        return Floats.of(2 * SAMPLES, i -> {
            double a = (i % SAMPLES - centre) / 4;
            return (1 - 2 * a * a) * Math.exp(-a * a);
        });
    }

    private static Misfit.Value measure(MisfitKind misfit, float[] modelled, float[] observed) {
        return misfit.on(SAMPLES, 12).measure(modelled, observed);
    }

    private static double value(MisfitKind misfit, float[] modelled, float[] observed) {
        return measure(misfit, modelled, observed).misfit();
    }

    @Property(tries = 30, seed = "9")
    void eachDerivativeMatchesCentralDifferences(
            @ForAll MisfitKind misfit, @ForAll @IntRange(min = 30, max = 90) int centre) {
        float[] observed = pulses(60.5);
        double[] modelled = Floats.widen(pulses(centre), 0.8);
        float[] derivative =
                measure(misfit, Floats.narrow(modelled, 1), observed).derivative();
        double[] along = Vectors.add(
                Floats.widen(derivative, 1 / Floats.maxAbs(derivative)),
                0.3,
                Vectors.gaussian(modelled.length, new Random(centre)));
        double up = value(misfit, Floats.narrow(Vectors.add(modelled, 1e-3, along), 1), observed);
        double down = value(misfit, Floats.narrow(Vectors.add(modelled, -1e-3, along), 1), observed);
        assertThat((up - down) / 2e-3)
                .isCloseTo(Vectors.dot(Floats.widen(derivative, 1), along), withinPercentage(0.2));
    }

    @Test
    void transportGrowsWithAShiftWhereSquaresSkipACycle() {
        double[] transport = Vectors.of(30, shift -> value(MisfitKind.W2, pulses(50 + shift), pulses(50)));
        assertThat(transport).isSorted();
        assertThat(transport[0]).isCloseTo(0, within(1e-12));
        assertThat(value(MisfitKind.L2, pulses(62), pulses(50)))
                .isLessThan(value(MisfitKind.L2, pulses(55), pulses(50)));
    }

    /** Where the data are fitted exactly, the Gram operator is the whole second derivative. */
    @ParameterizedTest
    @EnumSource(names = {"CORRELATION", "ENVELOPE"})
    void theGramOperatorIsSymmetricAndMatchesTheCurvatureAtAFit(MisfitKind kind) {
        CausalFilter filter = CausalFilter.forRecord(frequency -> 1 / (1 + frequency), new Axis(SAMPLES, 0.1));
        Misfit misfit = kind.on(SAMPLES, 12)
                .after(gather -> filter.apply(gather, SAMPLES, 1), gather -> filter.applyTranspose(gather, SAMPLES));
        float[] modelled = pulses(50);
        float[] observed = filter.apply(modelled, SAMPLES, 1);
        UnaryOperator<float[]> gram = misfit.measure(modelled, observed).gram();
        float[] x = pulses(53);
        float[] y = pulses(47.5);
        assertThat(Floats.dot(y, gram.apply(x), 0, x.length))
                .isCloseTo(Floats.dot(x, gram.apply(y), 0, x.length), withinPercentage(0.01));
        float[] moved = Floats.of(x.length, i -> modelled[i] + 3e-3 * x[i]);
        assertThat(2 * misfit.measure(moved, observed).misfit() / 9e-6)
                .isCloseTo(Floats.dot(x, gram.apply(x), 0, x.length), withinPercentage(2));
    }

    @Test
    void correlationIgnoresAmplitudesAndTheEnvelopeHasNoCyclesToSkip() {
        assertThat(value(MisfitKind.CORRELATION, Floats.scale(7, pulses(50)), pulses(50)))
                .isLessThan(1e-9);
        assertThat(Vectors.of(14, shift -> value(MisfitKind.ENVELOPE, pulses(50 + shift), pulses(50))))
                .isSorted();
    }

    @Test
    void aNoisyTraceLosesWeightAndEvenNoiseGivesLeastSquares() {
        Random random = new Random(1);
        float[] noise = Floats.of(40 * SAMPLES, _ -> random.nextGaussian());
        float[] quiet = new float[noise.length];
        assertThat(value(MisfitKind.WEIGHTED, noise, quiet))
                .isCloseTo(value(MisfitKind.L2, noise, quiet), withinPercentage(5));
        float[] loud = Floats.of(noise.length, i -> (i < SAMPLES ? 10 : 1) * noise[i]);
        float[] pull = measure(MisfitKind.WEIGHTED, loud, quiet).derivative();
        assertThat(Floats.energy(pull, 0, SAMPLES)).isLessThan(Floats.energy(pull, SAMPLES, 2 * SAMPLES));
    }

    @Test
    void aSpikePullsNoHarderThanATypicalSample() {
        float[] modelled = pulses(50);
        modelled[5] = 1e4f;
        float[] derivative = measure(MisfitKind.HUBER, modelled, pulses(50)).derivative();
        assertThat(Floats.maxAbs(derivative)).isBetween(0.1, 0.3);
    }
}
