package natgrad.seismic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import natgrad.seismic.Floats;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NdArrayTest {
    @Property(tries = 50, seed = "1")
    void transposesAsNumpyDoes(
            @ForAll @IntRange(min = 1, max = 40) int a,
            @ForAll @IntRange(min = 1, max = 40) int b,
            @ForAll @IntRange(min = 1, max = 40) int c) {
        float[] values = new float[a * b * c];
        IntStream.range(0, values.length).forEach(i -> values[i] = (float) i);
        NdArray moved = new NdArray(new int[] {a, b, c}, values).transposed(2, 0, 1);
        assertThat(moved.shape()).containsExactly(c, a, b);
        assertThat(Floats.of(values.length, i -> moved.values()[i % c * a * b + i / c]))
                .isEqualTo(values);
    }

    @Test
    void refusesARepeatedAxis() {
        assertThatThrownBy(() -> new NdArray(new int[] {1, 2}, new float[2]).transposed(1, 1))
                .hasMessageContaining("not an order");
    }
}
