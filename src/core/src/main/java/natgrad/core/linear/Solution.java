package natgrad.core.linear;

/** The result of an iterative solve: where it got to, how many products that took, and why it stopped. */
public record Solution(double[] x, int iterations, Status status) {
    public enum Status {
        CONVERGED,
        ITERATION_LIMIT,
        /** An entry of x reached the largest size allowed. */
        CAPPED,
        /** The operator is not positive along the next direction; damping cures that. */
        NO_CURVATURE,
        /** The right-hand side or a product holds NaN or infinity. */
        NOT_FINITE
    }
}
