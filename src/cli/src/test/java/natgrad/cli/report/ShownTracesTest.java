package natgrad.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ShownTracesTest {
    private static final Spread GRID = Spread.grid(new Axis(100, 25), new Axis(100, 50), 10);
    private static final Axis TIME = new Axis(50, 0.01);

    @Property(tries = 30, seed = "1")
    void aGridShowsItsNearestLine(@ForAll @IntRange(max = 99) int x, @ForAll @IntRange(max = 99) int y) {
        ShownTraces shown = ShownTraces.of(new Shot(Spread.point(25 * x + 3, 50 * y - 20, 5), GRID), TIME);
        assertThat(shown.traces())
                .isEqualTo(IntStream.range(100 * y, 100 * y + 100).toArray());
    }

    @Test
    void scatteredReceiversAreThinnedAndSortedByOffset() {
        List<double[]> points = new ArrayList<>(GRID.positions());
        Collections.shuffle(points, new Random(1));
        Shot shot = new Shot(Spread.point(700, 900, 5), new Spread(points));
        assertThat(Arrays.stream(ShownTraces.of(shot, TIME).traces())
                        .mapToDouble(shot::offset)
                        .toArray())
                .hasSize(400)
                .isSorted();
    }
}
