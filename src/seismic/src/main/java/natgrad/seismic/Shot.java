package natgrad.seismic;

import natgrad.core.linear.Vectors;

/** Sources that fire the survey's wavelet together, each with its amplitude, and the receivers that record them. */
public record Shot(Spread sources, double[] amplitudes, Spread receivers) {
    public Shot {
        Vectors.requireSize(amplitudes, sources.size());
    }

    public Shot(Spread sources, Spread receivers) {
        this(sources, Vectors.filled(sources.size(), 1), receivers);
    }

    /** The distance from the first source to a receiver. */
    public double offset(int receiver) {
        return Vectors.norm(Vectors.subtract(receivers.position(receiver), sources.position(0)));
    }
}
