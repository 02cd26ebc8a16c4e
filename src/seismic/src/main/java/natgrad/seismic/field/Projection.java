package natgrad.seismic.field;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.io.Location;

/**
 * Puts shots from the map into a model's plane, one after another. A source goes to the nearest point of the line. So
 * does a receiver, unless that would shorten its offset: then it keeps its true distance from the source, and with it
 * its travel times.
 */
public final class Projection {
    /** Errors in position under this share of a cell come from the rounding of coordinates, and do no harm. */
    private static final double NEGLIGIBLE = 0.02;

    private final Line line;
    private final double width;
    private final Axis x;
    private final List<Shot> shots = new ArrayList<>();
    private final DoubleSummaryStatistics extent = new DoubleSummaryStatistics();
    private double farthest;
    private double longestOffset;
    private double azimuthOfLongest;

    /** Points may lie up to {@code width} from the line, on either side. */
    public Projection(Line line, double width, Domain domain) {
        this.line = line;
        this.width = width;
        this.x = domain.axes().getFirst();
    }

    public void add(Location source, List<Location> receivers) {
        double from = along(source);
        Spread spread = new Spread(receivers.stream()
                .map(receiver -> point(along(receiver, source, from), receiver))
                .toList());
        boolean unmoved = !shots.isEmpty() && shots.getLast().receivers().coincidesWith(spread);
        shots.add(new Shot(
                Spread.point(point(from, source)), unmoved ? shots.getLast().receivers() : spread));
    }

    private double along(Location point) {
        farthest = Math.max(farthest, Math.abs(line.across(point)));
        return line.along(point);
    }

    private double along(Location receiver, Location source, double from) {
        double nearest = along(receiver);
        double east = receiver.x() - source.x();
        double north = receiver.y() - source.y();
        double offset = Math.hypot(east, north);
        if (offset > longestOffset) {
            longestOffset = offset;
            azimuthOfLongest = (Math.toDegrees(Math.atan2(east, north)) + 180) % 180;
        }
        return offset - Math.abs(nearest - from) <= NEGLIGIBLE * x.spacing()
                ? nearest
                : from + Math.copySign(offset, nearest - from);
    }

    private double[] point(double along, Location point) {
        double inside = Math.clamp(along, x.origin(), x.last());
        double position = Math.abs(inside - along) <= NEGLIGIBLE * x.spacing() ? inside : along;
        extent.accept(position);
        return new double[] {position, point.z()};
    }

    /** The shots so far. They are refused if they do not lie along the line and within the model. */
    public List<Shot> shots() {
        if (extent.getMin() < x.origin() || extent.getMax() > x.last()) {
            throw new InputException(
                    "The survey spans x = %,.1f to %,.1f m, but the model %,.1f to %,.1f m. Check the coordinate scalar, the units and the grid's origin, or place the model on the map with grid.line. %s",
                    extent.getMin(), extent.getMax(), x.origin(), x.last(), bearing());
        }
        if (farthest > width) {
            throw new InputException(
                    "A source or receiver lies %,.0f m off the model's line, and grid.line.width allows %,.0f m. Check grid.line. %s",
                    farthest, width, bearing());
        }
        return List.copyOf(shots);
    }

    private String bearing() {
        return String.format(
                Locale.ROOT,
                "The longest offset runs along the azimuth %.1f or %.1f.",
                azimuthOfLongest,
                azimuthOfLongest + 180);
    }
}
