package natgrad.core.metric;

/** A way to measure changes of state, which may itself depend on the state. */
public interface Metric {
    /** The plain sum of squares. Its natural gradient is the Gauss–Newton direction. */
    SpectralMetric L2 = new Sobolev(0);

    MetricTensor at(StateSpace space, double[] state);
}
