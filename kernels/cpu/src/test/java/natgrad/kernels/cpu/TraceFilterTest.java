package natgrad.kernels.cpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import natgrad.kernels.SpectralFilter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.jtransforms.dct.DoubleDCT_1D;
import org.junit.jupiter.api.Test;

class TraceFilterTest {
    private static double[] sobolev(int samples, double order) {
        return IntStream.range(0, samples)
                .mapToDouble(k -> Math.pow(1 + Math.pow(3 * Math.sin(Math.PI * k / (2 * samples)), 2), order))
                .toArray();
    }

    @Property(tries = 200, seed = "11")
    void scalesEachCosineMode(
            @ForAll @IntRange(min = 1, max = 700) int samples,
            @ForAll @IntRange(min = 1, max = 3) int traces,
            @ForAll @DoubleRange(min = -1.5, max = 1.5) double order) {
        double[] gains = sobolev(samples, order);
        double[] values =
                new Random(samples).doubles((long) samples * traces, -1, 1).toArray();
        float[] gather = new float[values.length];
        IntStream.range(0, values.length).forEach(i -> gather[i] = (float) values[i]);
        new TraceFilter(samples).apply(SpectralFilter.of(gains), gather);
        DoubleDCT_1D dct = new DoubleDCT_1D(samples);
        for (int start = 0; start < values.length; start += samples) {
            double[] expected = Arrays.copyOfRange(values, start, start + samples);
            dct.forward(expected, true);
            Arrays.setAll(expected, k -> expected[k] * gains[k]);
            dct.inverse(expected, true);
            for (int i = 0; i < samples; i++) {
                assertThat((double) gather[start + i]).isCloseTo(expected[i], within(1e-4));
            }
        }
    }

    @Test
    void aShortFilterTakesTheSmallerTransform() {
        assertThat(SpectralFilter.of(sobolev(561, -1)).smallest().size()).isEqualTo(1024);
    }
}
