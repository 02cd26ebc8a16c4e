package natgrad.seismic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CachedGathersTest {
    @Test
    void keepsWhatFitsAndFetchesTheRestAgain() {
        List<Integer> fetched = new ArrayList<>();
        Gathers gathers = new CachedGathers(
                shot -> {
                    fetched.add(shot);
                    return Floats.of(10, _ -> shot);
                },
                3,
                80);
        for (int shot : new int[] {0, 1, 2, 0, 1, 2}) {
            assertThat(gathers.gather(shot)).containsOnly(shot);
        }
        assertThat(fetched).containsExactly(0, 1, 2, 2);
    }
}
