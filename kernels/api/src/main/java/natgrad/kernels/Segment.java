package natgrad.kernels;

/**
 * A run of a scheme's windows, from the first up to the end.
 *
 * @param checkpoints how many lie in the store before this segment's q
 */
public record Segment(int first, int end, int checkpoints) {
    public int windows() {
        return end - first;
    }

    /** How many steps a sweep has made when it comes to this segment. */
    public int stepsBefore(Scheme scheme, Lane.Kind kind) {
        return scheme.stride() * (kind == Lane.Kind.ADJOINT ? scheme.windows() - end : first);
    }
}
