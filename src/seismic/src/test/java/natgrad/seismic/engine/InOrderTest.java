package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class InOrderTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThreadThatIsFarAheadWaitsForTheSlowOneOrItsFailure(boolean fails) throws InterruptedException {
        List<Integer> handed = new ArrayList<>();
        InOrder<Integer> results = new InOrder<>(handed::add, 1);
        Thread ahead = Thread.ofPlatform().start(() -> List.of(1, 2).forEach(index -> results.accept(index, index)));
        while (ahead.isAlive() && ahead.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        assertThat(ahead.isAlive()).isTrue();
        if (fails) {
            results.abandon();
        } else {
            results.accept(0, 0);
        }
        ahead.join();
        assertThat(handed).isEqualTo(fails ? List.of() : List.of(0, 1, 2));
    }
}
