package natgrad.seismic.calibrate;

import natgrad.seismic.Domain;
import natgrad.seismic.Gathers;
import natgrad.seismic.Wavelet;

/**
 * What a survey's data say, in one velocity model, about everything besides the velocity.
 *
 * @param domain with the density that the traces were modelled with
 * @param wavelet common to all shots, in the data's units and polarity
 * @param corrected the observed gathers, as if every shot had fired that wavelet into receivers of one gain
 */
public record Calibration(
        Domain domain, Wavelets source, Wavelet wavelet, Gains gains, Gathers corrected, Spectra spectra, Fit fit) {
    /** Where the wavelets came from. */
    public enum Wavelets {
        /** The survey's own, times the fitted scale. */
        GIVEN,
        /** One for all shots, from the data. */
        ESTIMATED,
        /** One for each shot, from the data. */
        PER_SHOT
    }
}
