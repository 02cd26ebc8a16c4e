package natgrad.core.optimise;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;

/**
 * Limited-memory BFGS within bounds: the two-loop recursion on the free parameters, for use with a {@link LineSearch},
 * which projects the step. The initial inverse Hessian is γP, with γ = sᵀy / yᵀPy from the newest pair.
 */
public final class Lbfgs implements Descent {
    public static final int DEFAULT_MEMORY = 10;

    /** A pair is used only if the cosine between its step and its change of gradient exceeds this. */
    private static final double LEAST_COSINE = 1e-10;

    private static final double STRETCH = 4;

    private record Pair(double[] step, double[] change, double curvature) {
        Pair(double[] step, double[] change) {
            this(step, change, Vectors.dot(step, change));
        }

        Pair on(double[] free) {
            return new Pair(Vectors.multiply(free, step), Vectors.multiply(free, change));
        }

        boolean isConvex() {
            return curvature > LEAST_COSINE * Vectors.norm(step) * Vectors.norm(change);
        }
    }

    private final int memory;
    private final UnaryOperator<double[]> preconditioner;
    private final Deque<Pair> newestFirst = new ArrayDeque<>();
    private double[] lastPoint = {};
    private double[] lastGradient = {};
    private double stretch = 1;

    public Lbfgs() {
        this(DEFAULT_MEMORY);
    }

    public Lbfgs(int memory) {
        this(memory, UnaryOperator.identity());
    }

    /** With a symmetric positive definite P that approximates the inverse Hessian up to a factor. */
    public Lbfgs(int memory, LinearOperator preconditioner) {
        this(memory, preconditioner::apply);
    }

    private Lbfgs(int memory, UnaryOperator<double[]> preconditioner) {
        if (memory < 1) {
            throw new InputException("L-BFGS needs a memory of at least one pair, not %d.", memory);
        }
        this.memory = memory;
        this.preconditioner = preconditioner;
    }

    @Override
    public Problem.Need need() {
        return Problem.Need.GRADIENT;
    }

    @Override
    public Direction direction(Evaluation at, Search search) {
        remember(at);
        double[] free = search.free(at);
        List<Pair> pairs = newestFirst.stream()
                .map(pair -> pair.on(free))
                .filter(Pair::isConvex)
                .toList();
        double[] q = Vectors.multiply(free, Vectors.scale(-1, at.gradient()));
        double[] shares = new double[pairs.size()];
        for (int i = 0; i < shares.length; i++) {
            Pair pair = pairs.get(i);
            shares[i] = Vectors.dot(pair.step(), q) / pair.curvature();
            q = Vectors.add(q, -shares[i], pair.change());
        }
        q = Vectors.multiply(free, preconditioner.apply(q));
        if (pairs.isEmpty()) {
            return new Direction(q, false);
        }
        Pair newest = pairs.getFirst();
        q = Vectors.scale(newest.curvature() / Vectors.dot(newest.change(), preconditioner.apply(newest.change())), q);
        for (int i = shares.length - 1; i >= 0; i--) {
            Pair pair = pairs.get(i);
            q = Vectors.add(q, shares[i] - Vectors.dot(pair.change(), q) / pair.curvature(), pair.step());
        }
        return new Direction(Vectors.scale(stretch, q), true);
    }

    private void remember(Evaluation at) {
        if (lastPoint.length > 0) {
            Pair pair = new Pair(
                    Vectors.subtract(at.parameters(), lastPoint), Vectors.subtract(at.gradient(), lastGradient));
            // A backtracking search never lengthens a step, so where the loss is concave the direction must grow.
            stretch = pair.isConvex() || newestFirst.isEmpty() ? 1 : STRETCH * stretch;
            if (pair.isConvex()) {
                newestFirst.addFirst(pair);
            }
            if (newestFirst.size() > memory) {
                newestFirst.removeLast();
            }
        }
        lastPoint = at.parameters();
        lastGradient = at.gradient();
    }
}
