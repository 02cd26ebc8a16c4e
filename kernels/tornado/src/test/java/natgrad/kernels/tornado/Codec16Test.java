package natgrad.kernels.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Codec16Test {
    @Property(tries = 5000, seed = "5")
    void aCodeIsWithinItsErrorAndItsRemainderWithinTheLastPlace(
            @ForAll @IntRange(min = -99_000_000, max = 27_000_000) int logarithm, @ForAll boolean negative) {
        float value = (float) ((negative ? -1 : 1) * Math.pow(2, logarithm / 1e6));
        short code = (short) Codec16.encode(value);
        assertThat(Codec16.decode(code)).isCloseTo(value, withinPercentage(0.14));
        assertThat(Codec16.decode(code, (short) Codec16.remainder(value, code)))
                .isCloseTo(value, within(Math.ulp(value)));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, Float.MIN_VALUE, -1e-31f})
    void whatIsTooSmallBecomesZero(float value) {
        int code = Codec16.encode(value);
        assertThat(Codec16.decode(code, Codec16.remainder(value, code))).isCloseTo(0, within(0f));
    }
}
