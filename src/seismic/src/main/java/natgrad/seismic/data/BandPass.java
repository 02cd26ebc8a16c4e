package natgrad.seismic.data;

import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;

/**
 * A causal Butterworth filter for the data and the wavelet alike, so that modelled traces pass through it too.
 *
 * @param low the frequency at which the power is halved, or 0 for no low cut
 * @param high likewise, or infinite
 */
public record BandPass(double low, double high) {
    public static final BandPass NONE = new BandPass(0, Double.POSITIVE_INFINITY);

    /** At this multiple of the high cut, the gain is under 0.2%. */
    public static final double STOP = 1.7;

    private static final int LOW_ORDER = 4;
    private static final int HIGH_ORDER = 12;

    public BandPass {
        if (!(low >= 0 && low < high)) {
            throw new InputException("The low cut, %s Hz, must lie below the high cut, %.4g Hz.", low, high);
        }
    }

    /** The cuts of this filter that another does not already make. */
    public BandPass beyond(BandPass applied) {
        return new BandPass(low == applied.low ? NONE.low : low, high == applied.high ? NONE.high : high);
    }

    public Survey apply(Survey survey) {
        return equals(NONE) ? survey : survey.firing(filter(survey.time()).apply(survey.wavelet()));
    }

    /** Filters each gather when it is asked for. */
    public Gathers apply(Gathers gathers, Axis time) {
        if (equals(NONE)) {
            return gathers;
        }
        CausalFilter filter = filter(time);
        return shot -> filter.apply(gathers.gather(shot), time.size(), 1);
    }

    private CausalFilter filter(Axis time) {
        return CausalFilter.forRecord(this::gain, time);
    }

    private double gain(double frequency) {
        double below = low == 0 ? 0 : Math.pow(low / frequency, 2 * LOW_ORDER);
        return 1 / Math.sqrt((1 + below) * (1 + Math.pow(frequency / high, 2 * HIGH_ORDER)));
    }
}
