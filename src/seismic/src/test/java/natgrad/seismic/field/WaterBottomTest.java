package natgrad.seismic.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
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
}
