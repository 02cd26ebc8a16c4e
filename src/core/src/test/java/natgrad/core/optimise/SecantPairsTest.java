package natgrad.core.optimise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.UnaryOperator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import org.junit.jupiter.api.Test;

class SecantPairsTest {
    private static long alive() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    @Test
    void theInverseHoldsNoSecondCopyOfThePairs() {
        int size = 200_000;
        SecantPairs pairs = new SecantPairs(20);
        for (int pair = 1; pair <= 20; pair++) {
            pairs.add(Vectors.filled(size, pair), Vectors.filled(size, 2.0 * pair));
        }
        double[] free = Vectors.of(size, i -> i % 2);
        long before = alive();
        LinearOperator inverse = pairs.inverse(free, UnaryOperator.identity()).orElseThrow();
        assertThat(alive() - before).isLessThan(10L * size * Double.BYTES);
        assertThat(Vectors.relativeError(inverse.apply(Vectors.filled(size, 1)), Vectors.scale(0.5, free)))
                .isLessThan(1e-12);
        assertThat(pairs.isEmpty()).isFalse();
    }
}
