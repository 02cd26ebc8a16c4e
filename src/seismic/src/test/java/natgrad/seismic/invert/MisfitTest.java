package natgrad.seismic.invert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MisfitTest {
    private static final int SAMPLES = 120;

    private static float[] pulses(double centre) {
        return Floats.of(2 * SAMPLES, i -> {
            double a = (i % SAMPLES - centre) / 4;
            return (1 - 2 * a * a) * Math.exp(-a * a);
        });
    }

    private static double value(Misfit misfit, float[] modelled, float[] observed) {
        return misfit.measure(modelled, observed, SAMPLES, new float[modelled.length]);
    }

    @Property(tries = 30, seed = "9")
    void eachDerivativeMatchesCentralDifferences(
            @ForAll Misfit misfit, @ForAll @IntRange(min = 30, max = 90) int centre) {
        float[] observed = pulses(60.5);
        double[] modelled = Floats.widen(pulses(centre), 0.8);
        float[] derivative = new float[observed.length];
        misfit.measure(Floats.narrow(modelled, 1), observed, SAMPLES, derivative);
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
        double[] transport = Vectors.of(30, shift -> value(Misfit.W2, pulses(50 + shift), pulses(50)));
        assertThat(transport).isSorted();
        assertThat(transport[0]).isCloseTo(0, within(1e-12));
        assertThat(value(Misfit.L2, pulses(62), pulses(50))).isLessThan(value(Misfit.L2, pulses(55), pulses(50)));
    }

    @Test
    void aSpikePullsNoHarderThanATypicalSample() {
        float[] modelled = pulses(50);
        modelled[5] = 1e4f;
        float[] derivative = new float[modelled.length];
        Misfit.HUBER.measure(modelled, pulses(50), SAMPLES, derivative);
        assertThat(Floats.maxAbs(derivative)).isBetween(0.1, 0.3);
    }
}
