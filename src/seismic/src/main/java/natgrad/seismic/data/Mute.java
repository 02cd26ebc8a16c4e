package natgrad.seismic.data;

import java.util.NavigableMap;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import natgrad.seismic.Gate;

/**
 * Keeps each trace between two times, which depend on its shot and its offset.
 *
 * @param taper seconds over which a trace fades, outside those times
 */
public record Mute(Edge before, Edge after, double taper) {
    public static final Mute NONE = new Mute(
            new Moveout(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY),
            new Moveout(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY),
            0);

    /** A time for each trace. */
    public interface Edge {
        /** The shot is given by the number that the user knows it by. */
        double at(long shot, double offset);
    }

    /** The time + offset / velocity. */
    public record Moveout(double time, double velocity) implements Edge {
        @Override
        public double at(long shot, double offset) {
            return time + offset / velocity;
        }
    }

    /** Picked times, by shot and then by offset. Times are linear between picks, and constant beyond the outermost. */
    public record Picks(NavigableMap<Double, NavigableMap<Double, Double>> times) implements Edge {
        @Override
        public double at(long shot, double offset) {
            return interpolate(times, (double) shot, ofShot -> interpolate(ofShot, offset, time -> time));
        }

        private static <T> double interpolate(NavigableMap<Double, T> table, double at, ToDoubleFunction<T> value) {
            var below = Objects.requireNonNullElse(table.floorEntry(at), table.firstEntry());
            var above = Objects.requireNonNullElse(table.ceilingEntry(at), table.lastEntry());
            double low = value.applyAsDouble(below.getValue());
            double span = above.getKey() - below.getKey();
            return span == 0 ? low : low + (at - below.getKey()) / span * (value.applyAsDouble(above.getValue()) - low);
        }
    }

    /** What is left of the recorded times. The taper stays within those. */
    Gate gate(double weight, long shot, double offset, Gate recorded) {
        return new Gate(
                weight,
                Math.max(before.at(shot, offset), recorded.from() + taper),
                Math.min(after.at(shot, offset), recorded.to() - taper),
                taper);
    }
}
