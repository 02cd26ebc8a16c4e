package natgrad.core.problem;

import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** A convex term in the loss that depends on the parameters alone. */
public interface Penalty {
    /** The penalty at a point, with a positive semidefinite stand-in for its Hessian. */
    record Term(double value, double[] gradient, LinearOperator hessian) {}

    Term at(double[] parameters);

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
