package natgrad.core.optimise;

/** A run after some iterations, with the solves and seconds that it has taken so far. */
public record Iterate(int iteration, double[] parameters, double loss, double solves, double seconds) {}
