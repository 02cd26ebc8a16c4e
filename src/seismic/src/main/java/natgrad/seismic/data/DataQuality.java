package natgrad.seismic.data;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;

/**
 * What the spectra of a few shots say about recorded data, before anything is modelled.
 *
 * @param lowest the band, in hertz, within which the median trace has at least 1% of its peak power
 * @param swell the share of the traces that have strong noise at low frequencies
 */
public record DataQuality(double lowest, double peak, double highest, double swell) {
    private static final int MOST_SHOTS = 8;
    private static final int MOST_TRACES = 128;
    private static final double BAND_EDGE = 0.01;

    /** A Ricker wavelet's band begins at 0.2 of its peak frequency. Data whose band begins above this lack the lows. */
    private static final double LOWS = 0.35;

    /** A trace has swell if its share of low frequencies is this many times the median trace's, and at least this. */
    private static final double SWELL_EXCESS = 10;

    private static final double SWELL_SHARE = 0.3;

    /** Fewer traces than this share are not worth a mention. */
    private static final double NOTABLE = 0.02;

    /** Every rank must call it. */
    public static DataQuality of(Survey survey, Gathers gathers, Ranks ranks) {
        Axis time = survey.time();
        List<float[]> traces = ranks
                .pool(Arrays.stream(survey.spreadOut(MOST_SHOTS)), shot -> {
                    float[] gather = gathers.gather(shot);
                    int count = gather.length / time.size();
                    return IntStream.iterate(0, i -> i < count, i -> i + Math.ceilDiv(count, MOST_TRACES))
                            .mapToObj(i -> Vectors.of(time.size(), k -> gather[i * time.size() + k]))
                            .toList();
                })
                .stream()
                .map(trace -> Floats.narrow(trace, 1))
                .toList();
        List<PowerSpectrum> each = PowerSpectrum.of(traces, time);
        PowerSpectrum median = PowerSpectrum.median(each);
        double[] power = median.power();
        double most = median.peak();
        int[] band = IntStream.range(0, power.length)
                .filter(k -> power[k] >= BAND_EDGE * most)
                .toArray();
        double peak = median.spacing()
                * Arrays.stream(band).filter(k -> power[k] == most).findFirst().orElseThrow();
        double[] lows = each.stream()
                .mapToDouble(one -> one.between(0, peak / 2) / one.between(peak / 2, Double.POSITIVE_INFINITY))
                .toArray();
        double threshold = Math.max(SWELL_SHARE, SWELL_EXCESS * Vectors.median(lows));
        return new DataQuality(
                band[0] * median.spacing(),
                peak,
                band[band.length - 1] * median.spacing(),
                (double) Arrays.stream(lows).filter(low -> low > threshold).count() / lows.length);
    }

    public boolean lacksLowFrequencies() {
        return lowest > LOWS * peak;
    }

    public boolean hasSwell() {
        return swell > NOTABLE;
    }
}
