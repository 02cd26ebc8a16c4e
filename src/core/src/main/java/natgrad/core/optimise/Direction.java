package natgrad.core.optimise;

/**
 * Where to go from a point.
 *
 * @param scaled whether the vector's own length is the step to try, as for a Newton-like direction
 */
public record Direction(double[] vector, boolean scaled) {}
