package natgrad.seismic.cluster;

/**
 * Why the ranks ended together.
 *
 * @param rank the lowest that failed, which is the one to say why
 */
public record Failure(int rank, int exitCode) {
    /** No rank failed, but they did not all take the same steps. */
    public static final Failure OUT_OF_STEP = new Failure(-1, 1);
}
