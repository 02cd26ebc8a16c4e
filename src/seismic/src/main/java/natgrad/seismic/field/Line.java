package natgrad.seismic.field;

import natgrad.seismic.io.Location;

/**
 * Where a model lies on the map.
 *
 * @param easting of the model's x = 0
 * @param azimuth the direction in which x grows, in degrees clockwise from north
 */
public record Line(double easting, double northing, double azimuth) {
    /** The model's x is the map's. */
    public static final Line EASTWARD = new Line(0, 0, 90);

    public double along(Location point) {
        return (point.x() - easting) * east() + (point.y() - northing) * north();
    }

    /** The distance to the left of the line. */
    public double across(Location point) {
        return (point.y() - northing) * east() - (point.x() - easting) * north();
    }

    public Location at(double x, double z) {
        return new Location(easting + x * east(), northing + x * north(), z);
    }

    // Measured from east, so that an eastward line leaves x exactly as it is.
    private double east() {
        return Math.cos(Math.toRadians(90 - azimuth));
    }

    private double north() {
        return Math.sin(Math.toRadians(90 - azimuth));
    }
}
