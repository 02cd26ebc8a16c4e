package natgrad.core.optimise;

import natgrad.core.problem.Bounds;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/** What descents and step rules may use during one run: the problem, its bounds and what is left of the budget. */
public final class BudgetedProblem {
    /** Solves are sums of fractions, so a budget may be met only to rounding. */
    private static final double ROUNDING = 1e-9;

    private final Problem problem;
    private final Bounds bounds;
    private final Problem.Need need;
    private final double limit;
    private int redraws;

    public BudgetedProblem(Problem problem, Bounds bounds, Problem.Need need, double budget) {
        this.problem = problem;
        this.bounds = bounds;
        this.need = need;
        this.limit = problem.solves() + budget;
    }

    public Bounds bounds() {
        return bounds;
    }

    /** Evaluates the nearest point within the bounds. */
    public Evaluation evaluate(double[] parameters) {
        return problem.evaluate(bounds.project(parameters), need);
    }

    /** 1 for each parameter that may move from this point, 0 for the rest. */
    public double[] free(Evaluation at) {
        return bounds.free(at.parameters(), at.gradient());
    }

    public void redraw() {
        redraws++;
        problem.redraw();
    }

    int redraws() {
        return redraws;
    }

    public boolean canEvaluate() {
        return spare() >= 0;
    }

    /** How many Gram products leave enough to evaluate the step that they lead to. */
    public int affordableProducts() {
        return (int) (spare() / problem.prices().gramProduct());
    }

    boolean canIterate() {
        Problem.Prices prices = problem.prices();
        return switch (need) {
            case LOSS -> spare() >= prices.gradient();
            case GRADIENT -> canEvaluate();
            case JACOBIAN -> spare() >= prices.gradient() + prices.gramProduct();
        };
    }

    private double spare() {
        Problem.Prices prices = problem.prices();
        double evaluation = prices.loss() + (need == Problem.Need.GRADIENT ? prices.gradient() : 0);
        return limit - problem.solves() - evaluation + ROUNDING;
    }
}
