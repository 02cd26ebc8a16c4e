package natgrad.core.problem;

import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** A convex term in the loss that depends on the parameters alone. */
public interface Penalty {
    /** The penalty at a point, with a positive semidefinite stand-in for its Hessian. */
    record Term(double value, double[] gradient, LinearOperator hessian) {}

    Term at(double[] parameters);

    /** ½ Σ weight · (θ − reference)². */
    static Penalty towards(double[] reference, double[] weights) {
        return parameters -> {
            double[] change = Vectors.subtract(parameters, reference);
            double[] gradient = Vectors.multiply(weights, change);
            return new Term(Vectors.dot(change, gradient) / 2, gradient, LinearOperator.diagonal(weights));
        };
    }

    default Penalty plus(Penalty other) {
        return parameters -> {
            Term first = at(parameters);
            Term second = other.at(parameters);
            return new Term(
                    first.value() + second.value(),
                    Vectors.add(first.gradient(), 1, second.gradient()),
                    first.hessian().plus(second.hessian()));
        };
    }

    /**
     * A problem whose loss is multiplied by 1 + this penalty. The penalty then weighs in proportion to the misfit that is
     * left: much while the data are fitted poorly, and nothing once they are fitted exactly.
     */
    default Problem scaling(Problem problem) {
        return new DerivedProblem(problem, problem.dimension(), (parameters, need) -> {
            Evaluation inner = problem.evaluate(parameters, need);
            Term term = at(parameters);
            double factor = 1 + term.value();
            return new DerivedProblem.Point(
                    inner,
                    parameters,
                    inner.loss() * factor,
                    gradient -> Vectors.add(Vectors.scale(factor, gradient), inner.loss(), term.gradient()),
                    gram -> gram.scaled(factor).plus(term.hessian().scaled(inner.loss())));
        });
    }

    /** A problem with this penalty in its loss, its gradient and its Gram operator. */
    default Problem addedTo(Problem problem) {
        return new DerivedProblem(problem, problem.dimension(), (parameters, need) -> {
            Evaluation inner = problem.evaluate(parameters, need);
            Term term = at(parameters);
            return new DerivedProblem.Point(
                    inner,
                    parameters,
                    inner.loss() + term.value(),
                    gradient -> Vectors.add(gradient, 1, term.gradient()),
                    gram -> gram.plus(term.hessian()));
        });
    }
}
