package natgrad.seismic.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WaterBottomTest {
    private static final Domain DOMAIN = new Domain(new Axis(5, 100), new Axis(10, 10));

    @Test
    void followsSoundingsAndIsFoundAgainInTheModel() {
        WaterBottom bottom = WaterBottom.through(DOMAIN, List.of(new double[] {300, 60}, new double[] {100, 20}));
        assertThat(bottom.depths()).containsExactly(20, 20, 40, 60, 60);
        double[] velocity = Vectors.of(50, node -> bottom.covers(node) ? 1500 - 0.05 * DOMAIN.depthOf(node) : 1530);
        assertThat(WaterBottom.in(DOMAIN, velocity).depths()).isEqualTo(bottom.depths());
    }

    @Test
    void gardnersRelationHoldsBelowTheWater() {
        double[] density = WaterBottom.flat(DOMAIN, 10).gardnerDensity(Vectors.filled(50, 3048));
        // As Gardner gave it: 0.23 g/cm³ times the fourth root of 10,000 ft/s.
        assertThat(density[1]).isCloseTo(2300, within(5.0));
        assertThat(density[0]).isEqualTo(1020);
    }

    @Property(tries = 20, seed = "1")
    void scatteredSoundingsOfASlopeGiveThatSlope(@ForAll long seed) {
        Domain cube = new Domain(new Axis(9, 100), new Axis(7, 50), new Axis(2, 10));
        Random random = new Random(seed);
        List<double[]> soundings = Stream.generate(
                        () -> random.doubles(2, -1000, 2000).toArray())
                .limit(500)
                .map(at -> new double[] {at[0], at[1], 400 + 0.1 * at[0] - 0.05 * at[1]})
                .toList();
        assertThat(WaterBottom.through(cube, soundings).depths())
                .containsExactly(
                        Vectors.of(63, column -> 400 + 10 * Math.floorDiv(column, 7) - 2.5 * (column % 7)),
                        within(1e-9));
    }

    @Test
    void soundingsAtEveryColumnAreKept() {
        Domain cube = new Domain(new Axis(30, 100), new Axis(20, 50), new Axis(2, 10));
        double[] depths = new Random(1).doubles(600, 10, 90).toArray();
        List<double[]> soundings = IntStream.range(0, 600)
                .mapToObj(i -> new double[] {100 * Math.floorDiv(i, 20), 50 * (i % 20), depths[i]})
                .toList();
        assertThat(WaterBottom.through(cube, soundings).depths()).isEqualTo(depths);
    }
}
