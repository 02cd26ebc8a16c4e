package natgrad.seismic.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.io.Location;

/**
 * Puts shots from the map into a model, one after another. In 3-D that only shifts and turns them. In 2-D a source goes
 * to the nearest point of the line. So does a receiver, unless that would shorten its offset: then it keeps its true
 * distance from the source, and with it its travel times.
 */
public final class Projection {
    /** Errors in position under this share of a cell come from the rounding of coordinates, and do no harm. */
    private static final double NEGLIGIBLE = 0.02;

    private final Line line;
    private final double width;
    private final List<Axis> axes;
    private final List<Shot> shots = new ArrayList<>();
    private final DoubleSummaryStatistics[] extents;
    private double farthest;
    private double longestOffset;
    private double azimuthOfLongest;

    /** In 2-D, points may lie up to {@code width} from the line, on either side. */
    public Projection(Line line, double width, Domain domain) {
        this.line = line;
        this.width = width;
        this.axes = domain.axes();
        this.extents = new DoubleSummaryStatistics[axes.size() - 1];
        Arrays.setAll(extents, _ -> new DoubleSummaryStatistics());
    }

    public void add(Location source, List<Location> receivers) {
        Spread spread = new Spread(
                receivers.stream().map(receiver -> position(receiver, source)).toList());
        boolean unmoved = !shots.isEmpty() && shots.getLast().receivers().coincidesWith(spread);
        shots.add(new Shot(
                Spread.point(position(source)), unmoved ? shots.getLast().receivers() : spread));
    }

    /** The nearest position in the model's own coordinates. */
    public double[] position(Location point) {
        return position(point, point);
    }

    private double[] position(Location point, Location source) {
        double east = point.x() - source.x();
        double north = point.y() - source.y();
        double offset = Math.hypot(east, north);
        if (offset > longestOffset) {
            longestOffset = offset;
            azimuthOfLongest = (Math.toDegrees(Math.atan2(east, north)) + 180) % 180;
        }
        double[] position = line.position(point, axes.size());
        if (axes.size() == 2) {
            farthest = Math.max(farthest, Math.abs(line.across(point)));
            double from = line.along(source);
            if (offset - Math.abs(position[0] - from)
                    > NEGLIGIBLE * axes.getFirst().spacing()) {
                position[0] = from + Math.copySign(offset, position[0] - from);
            }
        }
        for (int axis = 0; axis < extents.length; axis++) {
            Axis along = axes.get(axis);
            double inside = Math.clamp(position[axis], along.origin(), along.last());
            if (Math.abs(inside - position[axis]) <= NEGLIGIBLE * along.spacing()) {
                position[axis] = inside;
            }
            extents[axis].accept(position[axis]);
        }
        return position;
    }

    /** The shots so far. They are refused if they do not lie within the model, and in 2-D along its line. */
    public List<Shot> shots() {
        StringJoiner survey = new StringJoiner(" and ");
        StringJoiner model = new StringJoiner(" and ");
        boolean outside = false;
        for (int axis = 0; axis < extents.length; axis++) {
            Axis along = axes.get(axis);
            outside |= extents[axis].getMin() < along.origin() || extents[axis].getMax() > along.last();
            survey.add(Domain.axisNames(axes.size()).charAt(axis) + " = "
                    + span(extents[axis].getMin(), extents[axis].getMax()));
            model.add(span(along.origin(), along.last()));
        }
        if (outside) {
            throw new InputException(
                    "The survey spans %s, but the model %s. Check the coordinate scalar, the units and the grid's origin, or place the model on the map with grid.line. %s",
                    survey, model, axes.size() == 2 ? bearing() : "y grows to the left of x.");
        }
        if (farthest > width) {
            throw new InputException(
                    "A source or receiver lies %,.0f m off the model's line, and grid.line.width allows %,.0f m. Check grid.line. %s",
                    farthest, width, bearing());
        }
        return List.copyOf(shots);
    }

    private static String span(double from, double to) {
        return String.format(Locale.ROOT, "%,.1f to %,.1f m", from, to);
    }

    private String bearing() {
        return String.format(
                Locale.ROOT,
                "The longest offset runs along the azimuth %.1f or %.1f.",
                azimuthOfLongest,
                azimuthOfLongest + 180);
    }
}
