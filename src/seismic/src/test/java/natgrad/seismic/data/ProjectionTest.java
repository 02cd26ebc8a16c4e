package natgrad.seismic.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.DoubleFunction;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.io.Location;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class ProjectionTest {
    private static final Domain DOMAIN = new Domain(new Axis(851, 20), new Axis(50, 20));

    @Property(tries = 50, seed = "1")
    void aStraightLineAtAnyAngleKeepsItsPositions(@ForAll @DoubleRange(min = -360, max = 360) double azimuth) {
        Projection projection = new Projection(new Line(456_000, 6_781_000, azimuth), 1, DOMAIN);
        double angle = Math.toRadians(azimuth);
        // Headers round to centimetres, which may put a point on the model's edge just outside it.
        DoubleFunction<Location> surveyed = x -> new Location(
                Math.rint(100 * (456_000 + x * Math.sin(angle))) / 100,
                Math.rint(100 * (6_781_000 + x * Math.cos(angle))) / 100,
                30);
        projection.add(surveyed.apply(6010), List.of(surveyed.apply(0), surveyed.apply(17_000)));
        projection.add(surveyed.apply(7000), List.of(surveyed.apply(0), surveyed.apply(17_000)));
        List<Shot> shots = projection.shots();
        assertThat(shots.getFirst().sources().position(0)).containsExactly(new double[] {6010, 30}, within(0.01));
        assertThat(shots.getFirst().receivers().position(1)[0]).isBetween(16_999.99, 17_000.0);
        assertThat(shots.getLast().receivers()).isSameAs(shots.getFirst().receivers());
    }

    @Test
    void aFeatheredStreamerKeepsItsOffsets() {
        Projection projection = new Projection(Line.EASTWARD, 800, DOMAIN);
        projection.add(new Location(6000, 100, 10), List.of(new Location(3600, 800, 10)));
        assertThat(projection.shots().getFirst().receivers().position(0)).containsExactly(6000 - 2500, 10);
    }

    @Test
    void aWrongAzimuthIsRefusedWithTheRightOne() {
        Projection projection = new Projection(new Line(0, 0, 30), 850, DOMAIN);
        Line actual = new Line(0, 0, 60);
        projection.add(actual.at(6000, 10), List.of(actual.at(1000, 10)));
        assertThatThrownBy(projection::shots).hasMessageContainingAll("3,000 m off", "60.0 or 240.0");
    }
}
