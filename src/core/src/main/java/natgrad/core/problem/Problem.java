package natgrad.core.problem;

import natgrad.core.linear.LinearOperator;

/** Minimise f(ρ(θ)), where the state ρ solves a PDE with parameters θ. */
public interface Problem {
    /** The number of parameters. */
    int dimension();

    /** Solves the PDE. Where that fails for these parameters, the loss is not finite. */
    Evaluation evaluate(double[] parameters, Need need);

    /** The PDE solves spent so far, on everything. */
    double solves();

    default Prices prices() {
        return new Prices(1, 1, 2);
    }

    /** Makes later evaluations use a new random sample of the data. A deterministic problem has nothing to do. */
    default void redraw() {}

    /** This problem in other parameters x, where θ = map · x. */
    default Problem through(LinearOperator map) {
        return new DerivedProblem(this, map.columns(), (parameters, need) -> {
            Evaluation inner = evaluate(map.apply(parameters), need);
            return new DerivedProblem.Point(
                    inner, parameters, inner.loss(), map::applyTranspose, gram -> gram.congruent(map));
        });
    }

    /** What the caller means to ask of an evaluation. Asking for more later is allowed, and may cost solves. */
    enum Need {
        LOSS,
        /** The gradient too, after which nothing need be kept. */
        GRADIENT,
        /** Products with the Jacobian as well. */
        JACOBIAN
    }

    /** The most solves that each operation takes, so that a budget is never overrun. */
    record Prices(double loss, double gradient, double gramProduct) {}
}
