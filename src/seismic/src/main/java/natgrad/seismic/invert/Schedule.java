package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;

/**
 * The bands of an inversion, from the lowest to the whole.
 *
 * @param cutoffs in hertz. The last is infinite where the data are used as they are.
 * @param floor of the whitening, which is infinite for none
 */
record Schedule(double[] cutoffs, double floor) {
    /** The automatic low bands, as shares of the wavelet's highest frequency. */
    private static final double[] LOW_BANDS = {0.15, 0.24, 0.38};

    /** The floor for data without noise, which float32 and the traces' accuracy set. */
    private static final double CLEAN_FLOOR = 1e-6;

    /** The floor for an estimated wavelet, which is not to be trusted where it is weak. */
    private static final double ESTIMATED_FLOOR = 1e-2;

    /** The floor rises by this many times the noise's power over the signal's. */
    private static final double NOISE_FLOOR = 100;

    /** A low band is left out if the wavelet's power at its cutoff is below this share of the floor. */
    private static final double AUDIBLE = 0.1;

    /** Whitening goes no higher than this multiple of the wavelet's highest frequency, or this few points per wavelength. */
    private static final double TOP = 1.2;

    private static final double FEWEST_POINTS = 3.2;

    static Schedule of(InversionInput input, InversionOptions options) {
        return of(
                input,
                options,
                Noise.overSignal(input.survey(), input.observed(), input.range().fastest(), input.ranks()));
    }

    /** The survey of the widest band that any data could give. It reads none. */
    static Survey widest(InversionInput input, InversionOptions options) {
        Schedule clean = of(input, options, 0);
        return Band.survey(input, clean.floor, clean.cutoffs[clean.cutoffs.length - 1]);
    }

    private static Schedule of(InversionInput input, InversionOptions options, double noise) {
        Wavelet wavelet = input.survey().wavelet();
        double noiseFloor =
                Math.min(1, (options.estimatesWavelet ? ESTIMATED_FLOOR : CLEAN_FLOOR) + NOISE_FLOOR * noise);
        double top = options.whitening
                ? Math.min(
                        TOP * wavelet.highestFrequency(),
                        input.range().slowest()
                                / (FEWEST_POINTS * input.domain().coarsestSpacing()))
                : Double.POSITIVE_INFINITY;
        DoubleStream low = options.bands != null
                ? Arrays.stream(options.bands)
                : Arrays.stream(LOW_BANDS)
                        .map(share -> share * wavelet.highestFrequency())
                        .filter(cutoff -> cutoff >= wavelet.peakFrequency()
                                || wavelet.relativePower(cutoff) >= AUDIBLE * noiseFloor);
        return new Schedule(
                DoubleStream.concat(low.filter(cutoff -> cutoff < top), DoubleStream.of(top))
                        .toArray(),
                options.whitening ? noiseFloor : Double.POSITIVE_INFINITY);
    }
}
