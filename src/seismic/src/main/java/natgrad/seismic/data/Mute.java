package natgrad.seismic.data;

import natgrad.seismic.Gate;

/**
 * Keeps each trace between two times that grow with its offset.
 *
 * @param taper seconds over which a trace fades, outside those times
 */
public record Mute(Moveout before, Moveout after, double taper) {
    public static final Mute NONE = new Mute(
            new Moveout(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY),
            new Moveout(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY),
            0);

    /** The time + offset / velocity. */
    public record Moveout(double time, double velocity) {
        double at(double offset) {
            return time + offset / velocity;
        }
    }

    /** What is left of the recorded times. The taper stays within those. */
    Gate gate(double weight, double offset, Gate recorded) {
        return new Gate(
                weight,
                Math.max(before.at(offset), recorded.from() + taper),
                Math.min(after.at(offset), recorded.to() - taper),
                taper);
    }
}
