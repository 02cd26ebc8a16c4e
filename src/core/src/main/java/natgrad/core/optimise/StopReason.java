package natgrad.core.optimise;

/** Why a run ended. Only {@link #CONVERGED} claims that a minimum was found. */
public enum StopReason {
    CONVERGED("the gradient fell below its tolerance"),
    BUDGET("the budget of solves is spent"),
    ITERATIONS("the iteration limit was reached"),
    CRITERION("the stopping criterion was met"),
    LEVELLED_OFF("the misfit has levelled off, or reached that of the noise"),
    OVERFITTING("further steps no longer improved the prediction of held-out data"),
    ZERO_GRADIENT("the gradient is zero on every parameter that may change"),
    NOT_FINITE("the loss or its gradient is not a finite number"),
    NO_PROGRESS("no step along the direction lowered the loss");

    private final String explanation;

    StopReason(String explanation) {
        this.explanation = explanation;
    }

    public String explanation() {
        return explanation;
    }
}
