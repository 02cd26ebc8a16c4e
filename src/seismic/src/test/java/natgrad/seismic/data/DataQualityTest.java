package natgrad.seismic.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import natgrad.core.Axis;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.cluster.Ranks;
import org.junit.jupiter.api.Test;

class DataQualityTest {
    private static final Axis TIME = new Axis(500, 0.004);
    private static final Survey SURVEY = new Survey(
            List.of(new Shot(Spread.point(0, 10), Spread.line(new Axis(20, 10, 100), 10))),
            Wavelet.ricker(15, 0.1),
            TIME);
    private static final float[] RICKER = Floats.of(20 * TIME.size(), i -> {
        double squared = Math.pow(Math.PI * 15 * (TIME.position(i % TIME.size()) - 0.5), 2);
        return (1 - 2 * squared) * Math.exp(-squared);
    });

    @Test
    void aRickerWaveletHasItsKnownBandAndNoFaults() {
        DataQuality quality = DataQuality.of(SURVEY, _ -> RICKER, Ranks.ALONE);
        // x² exp(1 − x²) = 0.1 at x = 0.195 and 2.21.
        assertThat(new double[] {quality.lowest(), quality.peak(), quality.highest()})
                .containsExactly(new double[] {0.195 * 15, 15, 2.21 * 15}, within(0.5));
        assertThat(quality.hasSwell() || quality.lacksLowFrequencies()).isFalse();
    }

    @Test
    void findsSwellAndMissingLowFrequencies() {
        float[] swell =
                Floats.of(RICKER.length, i -> RICKER[i] + (i / TIME.size() % 5 == 0 ? 0.3 * Math.sin(0.05 * i) : 0));
        assertThat(DataQuality.of(SURVEY, _ -> swell, Ranks.ALONE).swell()).isEqualTo(0.2);
        Gathers cut = new BandPass(12, Double.POSITIVE_INFINITY).apply(_ -> RICKER, TIME);
        assertThat(DataQuality.of(SURVEY, cut, Ranks.ALONE).lacksLowFrequencies())
                .isTrue();
    }
}
