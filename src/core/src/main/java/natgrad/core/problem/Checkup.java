package natgrad.core.problem;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;

/**
 * The dot test of a problem's Jacobian, and Taylor tests of its state and its loss, in double precision.
 *
 * @param dotError see {@link DerivativeChecks#dotTest}
 */
public record Checkup(double dotError, DerivativeChecks.Taylor state, DerivativeChecks.Taylor loss) {
    private static final int HALVINGS = 4;
    private static final double TOLERANCE = 1e-7;

    /**
     * Checks at θ along a seeded random direction.
     *
     * @param step a change in each parameter that is small enough for the state to respond almost linearly
     */
    public static Checkup of(Problem problem, double[] parameters, double step) {
        RandomGenerator random = new Random(1);
        double[] v = Vectors.scale(step, Vectors.gaussian(parameters.length, random));
        UnaryOperator<double[]> state = point -> {
            try (StateEvaluation at = StateEvaluation.from(problem.evaluate(point, Problem.Need.LOSS), "A checkup")) {
                return at.state();
            }
        };
        try (StateEvaluation at =
                StateEvaluation.from(problem.evaluate(parameters, Problem.Need.JACOBIAN), "A checkup")) {
            return new Checkup(
                    DerivativeChecks.dotTest(at.jacobian(), v, random),
                    DerivativeChecks.taylor(state, parameters, v, at.jacobian().apply(v), HALVINGS),
                    DerivativeChecks.taylor(problem, parameters, v, HALVINGS));
        }
    }

    /** What is wrong, if anything. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>();
        if (!(dotError <= TOLERANCE)) {
            faults.add(String.format(
                    Locale.ROOT, "Jᵀw is not the transpose of Jv: the dot test is off by %.1e.", dotError));
        }
        if (!state.isSecondOrder(TOLERANCE)) {
            faults.add("Jv is not the derivative of the state: " + describe(state));
        }
        if (!loss.isSecondOrder(TOLERANCE)) {
            faults.add("The gradient is not the derivative of the loss: " + describe(loss));
        }
        return faults;
    }

    /** Throws unless every test passed. */
    public void require() {
        if (!faults().isEmpty()) {
            throw new InputException("%s", String.join("\n", faults()));
        }
    }

    private static String describe(DerivativeChecks.Taylor taylor) {
        return Arrays.stream(taylor.rates())
                .mapToObj(rate -> String.format(Locale.ROOT, "%.2f", rate))
                .collect(Collectors.joining(", ", "the Taylor rates are ", ", not 2."));
    }
}
