package natgrad.seismic.synthetic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FoldedLayersTest {
    @Test
    void aSeedAlwaysGivesTheModelThatTheDocsMeasured() {
        Domain domain = new Domain(new Axis(160, 30), new Axis(56, 30));
        assertThat(Arrays.hashCode(new FoldedLayers(domain, 150, 11).truth())).isEqualTo(-1370052850);
    }

    @Property(tries = 10, seed = "1")
    void aCubeVariesAboutAsMuchAlongYAsAlongX(@ForAll long seed) {
        Domain domain = new Domain(new Axis(24, 25), new Axis(24, 25), new Axis(30, 25));
        double[] truth = new FoldedLayers(domain, 50, seed).truth();
        IntToDoubleFunction change = stride -> IntStream.range(0, truth.length)
                .filter(node -> node / stride % 24 > 0)
                .mapToDouble(node -> Math.abs(truth[node] - truth[node - stride]))
                .sum();
        assertThat(change.applyAsDouble(30) / change.applyAsDouble(24 * 30)).isBetween(0.5, 2.0);
        assertThat(IntStream.range(0, truth.length))
                .allMatch(node -> (truth[node] == FoldedLayers.WATER) == (node % 30 < 2));
    }
}
