package natgrad.seismic.cluster;

/** Ends this rank's work because another's has ended. */
public final class RankFailedException extends RuntimeException {
    RankFailedException(Failure failure) {
        super(failure.toString());
    }
}
