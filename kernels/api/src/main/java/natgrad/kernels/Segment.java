package natgrad.kernels;

/** A run of a scheme's windows, from the first up to the end. */
public record Segment(int first, int end) {
    /** One of so many nearly equal parts of a scheme. */
    public static Segment of(Scheme scheme, int index, int count) {
        return new Segment(
                (int) ((long) scheme.windows() * index / count), (int) ((long) scheme.windows() * (index + 1) / count));
    }

    public int windows() {
        return end - first;
    }

    /** How many steps a sweep has made when it comes to this segment. */
    public int stepsBefore(Scheme scheme, Lane.Kind kind) {
        return scheme.stride() * (kind == Lane.Kind.ADJOINT ? scheme.windows() - end : first);
    }
}
