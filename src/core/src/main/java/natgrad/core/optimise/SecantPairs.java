package natgrad.core.optimise;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;

/** The latest steps s, each with the change y = As that a positive operator made of it: L-BFGS's memory of A. */
final class SecantPairs implements Resumable {
    /** A pair is used only if the cosine between its step and its change exceeds this. */
    private static final double LEAST_COSINE = 1e-10;

    private record Pair(double[] step, double[] change, double curvature) {
        Pair(double[] step, double[] change) {
            this(step, change, Vectors.dot(step, change));
        }

        /** The same vectors, with their curvature on the free parameters, if that is positive. */
        Optional<Pair> on(double[] free) {
            return Optional.of(new Pair(Vectors.multiply(free, step), Vectors.multiply(free, change)))
                    .filter(Pair::isConvex)
                    .map(masked -> new Pair(step, change, masked.curvature));
        }

        boolean isConvex() {
            return curvature > LEAST_COSINE * Vectors.norm(step) * Vectors.norm(change);
        }
    }

    private final int state;
    private final Deque<Pair> newestFirst = new ArrayDeque<>();

    SecantPairs(int state) {
        if (state < 1) {
            throw new InputException("The memory must hold at least one pair, not %d.", state);
        }
        this.state = state;
    }

    boolean isEmpty() {
        return newestFirst.isEmpty();
    }

    /** Keeps the pair if its curvature is positive, and says whether it was. */
    boolean add(double[] step, double[] change) {
        Pair pair = new Pair(step, change);
        if (!pair.isConvex()) {
            return false;
        }
        newestFirst.addFirst(pair);
        if (newestFirst.size() > state) {
            newestFirst.removeLast();
        }
        return true;
    }

    /**
     * The approximate inverse on the free parameters, by the two-loop recursion from γP, with γ = sᵀy / yᵀPy for the
     * newest pair. There is none without a usable pair.
     */
    Optional<LinearOperator> inverse(double[] free, UnaryOperator<double[]> preconditioner) {
        List<Pair> pairs =
                newestFirst.stream().flatMap(pair -> pair.on(free).stream()).toList();
        if (pairs.isEmpty()) {
            return Optional.empty();
        }
        Pair newest = pairs.getFirst();
        double[] change = Vectors.multiply(free, newest.change());
        double gamma = newest.curvature() / Vectors.dot(change, preconditioner.apply(change));
        // Masking q after each update does what masking the pairs would, with no second copy of them.
        return Optional.of(LinearOperator.symmetric(free.length, vector -> {
            double[] q = Vectors.multiply(free, vector);
            double[] shares = new double[pairs.size()];
            for (int i = 0; i < shares.length; i++) {
                Pair pair = pairs.get(i);
                shares[i] = Vectors.dot(pair.step(), q) / pair.curvature();
                q = Vectors.multiply(free, Vectors.add(q, -shares[i], pair.change()));
            }
            q = Vectors.scale(gamma, Vectors.multiply(free, preconditioner.apply(q)));
            for (int i = shares.length - 1; i >= 0; i--) {
                Pair pair = pairs.get(i);
                double share = shares[i] - Vectors.dot(pair.change(), q) / pair.curvature();
                q = Vectors.multiply(free, Vectors.add(q, share, pair.step()));
            }
            return q;
        }));
    }

    @Override
    public void exchange(StateSerialiser saved) {
        List<double[]> steps = saved.keep(newestFirst.stream().map(Pair::step).toList());
        List<double[]> changes =
                saved.keep(newestFirst.stream().map(Pair::change).toList());
        if (newestFirst.isEmpty()) {
            IntStream.range(0, steps.size()).forEach(i -> newestFirst.addLast(new Pair(steps.get(i), changes.get(i))));
        }
    }
}
