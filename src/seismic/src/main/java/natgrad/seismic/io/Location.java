package natgrad.seismic.io;

/** A point in a survey's own coordinates, in metres. {@code z} is depth. */
public record Location(double x, double y, double z) {
    public Location {
        // Turns -0.0 into 0.0, so that equal points are equal.
        x += 0.0;
        y += 0.0;
        z += 0.0;
    }
}
