package natgrad.seismic.data;

import natgrad.seismic.io.Location;

/**
 * Where a model lies on the map: the line of its x axis. In 3-D, y grows to the left of it.
 *
 * @param easting of the model's x = 0 and y = 0
 * @param azimuth the direction in which x grows, in degrees clockwise from north
 */
public record Line(double easting, double northing, double azimuth) {
    /** The model's x is the map's. */
    public static final Line EASTWARD = new Line(0, 0, 90);

    double along(Location point) {
        return (point.x() - easting) * east() + (point.y() - northing) * north();
    }

    /** The distance to the left of the line. */
    double across(Location point) {
        return (point.y() - northing) * east() - (point.x() - easting) * north();
    }

    /** The point of the map at a position in the model: x and z, or x, y and z. */
    public Location at(double... position) {
        double x = position[0];
        double y = position.length == 3 ? position[1] : 0;
        return new Location(
                easting + x * east() - y * north(), northing + x * north() + y * east(), position[position.length - 1]);
    }

    /** The position of a point of the map, in a model of so many axes. */
    public double[] position(Location point, int axes) {
        return axes == 3
                ? new double[] {along(point), across(point), point.z()}
                : new double[] {along(point), point.z()};
    }

    // Measured from east, so that an eastward line leaves x exactly as it is.
    private double east() {
        return Math.cos(Math.toRadians(90 - azimuth));
    }

    private double north() {
        return Math.sin(Math.toRadians(90 - azimuth));
    }
}
