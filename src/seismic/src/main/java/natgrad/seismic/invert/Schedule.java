package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import natgrad.core.Axis;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.calibrate.Spectra;
import natgrad.seismic.data.CausalFilter;
import natgrad.seismic.data.PowerSpectrum;
import org.jspecify.annotations.Nullable;

/**
 * The frequency bands of an inversion, from the lowest to the whole, and the filter of each.
 *
 * @param cutoffs in hertz. The last is infinite where the data are used as they are.
 * @param highest the wavelet's highest frequency
 */
record Schedule(double[] cutoffs, boolean whitening, double highest) {
    /** The automatic low bands, as shares of the wavelet's highest frequency. */
    private static final double[] LOW_BANDS = {0.15, 0.24, 0.38};

    /** A low band is left out if, at its cutoff, the modelled traces have less than this share of the residual's power. */
    private static final double AUDIBLE = 0.3;

    /** It is also left out if the start's relative residual in it is below this, which a coarse grid's own error approaches. */
    private static final double FITTED = 0.05;

    /** Whitening goes no higher than this multiple of the wavelet's highest frequency, or this few points per wavelength. */
    private static final double TOP = 1.2;

    private static final double FEWEST_POINTS = 3.2;

    /** The Butterworth order of the low-pass. A steeper one would delay the low bands out of the record. */
    private static final int ORDER = 8;

    /** The residual's power counts as at least this share of its peak, which float32 and the traces' accuracy set. */
    private static final double FLOOR = 1e-6;

    /** The half-width over which the residual's spectrum is smoothed, as a share of the highest frequency. */
    private static final double SMOOTHING = 0.05;

    /** A cutoff is judged by the frequencies from this share of it upwards. */
    private static final double BAND_TOP = 0.7;

    static Schedule of(InversionInput input, InversionOptions options, Calibration start) {
        double highest = Math.min(
                start.wavelet().highestFrequency(), input.survey().wavelet().highestFrequency());
        Spectra spectra = start.spectra();
        DoubleStream low = options.bands != null
                ? Arrays.stream(options.bands)
                : Arrays.stream(LOW_BANDS)
                        .map(share -> share * highest)
                        .filter(cutoff -> cutoff >= start.wavelet().peakFrequency()
                                || spectra.modelled().between(BAND_TOP * cutoff, cutoff)
                                        >= AUDIBLE * spectra.residual().between(BAND_TOP * cutoff, cutoff))
                        .filter(cutoff -> spectra.residual().between(0, cutoff)
                                >= FITTED * FITTED * spectra.observed().between(0, cutoff));
        double top = top(input, options, highest);
        return new Schedule(
                DoubleStream.concat(low.filter(cutoff -> cutoff < top), DoubleStream.of(top))
                        .toArray(),
                options.whitening,
                highest);
    }

    private static double top(InversionInput input, InversionOptions options, double highest) {
        return options.whitening
                ? Math.min(
                        TOP * highest,
                        input.range().slowest()
                                / (FEWEST_POINTS * input.domain().coarsestSpacing()))
                : Double.POSITIVE_INFINITY;
    }

    /** The survey of the last band, as wide as data without noise would make it. It reads none. */
    static Survey widest(InversionInput input, InversionOptions options) {
        Wavelet wavelet = input.survey().wavelet();
        double highest = wavelet.highestFrequency();
        Schedule last = new Schedule(new double[] {top(input, options, highest)}, options.whitening, highest);
        return Band.survey(
                input.survey(),
                last.filter(0, wavelet::relativePower, input.survey().time()));
    }

    boolean isLast(int stage) {
        return stage >= cutoffs.length - 1;
    }

    /** Every stage after the low bands has the whole band. */
    double cutoff(int stage) {
        return cutoffs[Math.min(stage, cutoffs.length - 1)];
    }

    /** A stage's low-pass, with each frequency's power divided by the residual's. Null if it would do nothing. */
    @Nullable
    CausalFilter filter(int stage, PowerSpectrum residual, Axis time) {
        PowerSpectrum smooth = residual.smoothed(SMOOTHING * highest);
        double peak = smooth.peak();
        return filter(stage, frequency -> peak > 0 ? smooth.at(frequency) / peak : 1, time);
    }

    private @Nullable CausalFilter filter(int stage, DoubleUnaryOperator relativePower, Axis time) {
        double cutoff = cutoff(stage);
        if (!whitening && Double.isInfinite(cutoff)) {
            return null;
        }
        DoubleUnaryOperator weight =
                whitening ? frequency -> 1 / (relativePower.applyAsDouble(frequency) + FLOOR) : _ -> 1;
        return CausalFilter.forRecord(
                frequency -> Math.sqrt(weight.applyAsDouble(frequency) / (1 + Math.pow(frequency / cutoff, 2 * ORDER))),
                time);
    }
}
