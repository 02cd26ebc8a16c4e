package natgrad.seismic.invert;

/** How an inversion chooses its steps. */
public enum Method {
    /** Natural gradient descent. */
    NGD,
    LBFGS,
    ADAM,
    /** Gradient descent. */
    GD
}
