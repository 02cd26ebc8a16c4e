package natgrad.core.linear;

import natgrad.core.InputException;

/**
 * Preconditioned conjugate gradients from zero, for Ax = b with A symmetric and positive semidefinite.
 *
 * @param iterations the most products with A. The last one asks only for {@link LinearOperator#quadraticForm}.
 * @param tolerance stop once the residual, in the preconditioner's norm, has fallen by this factor
 * @param cap stop where an entry of x reaches this size
 */
public record ConjugateGradient(int iterations, double tolerance, double cap) {
    public ConjugateGradient {
        if (iterations < 1 || !(tolerance >= 0) || !(cap > 0)) {
            throw new InputException("CG needs at least one iteration, a tolerance of 0 or more, and a positive cap.");
        }
    }

    public ConjugateGradient(int iterations, double tolerance) {
        this(iterations, tolerance, Double.POSITIVE_INFINITY);
    }

    public ConjugateGradient limitedTo(int most) {
        return new ConjugateGradient(Math.min(iterations, most), tolerance, cap);
    }

    public Solution solve(LinearOperator a, double[] b) {
        return solve(a, b, LinearOperator.identity(b.length));
    }

    /** Solves with a preconditioner that approximates the inverse of A. */
    public Solution solve(LinearOperator a, double[] b, LinearOperator preconditioner) {
        double[] x = new double[b.length];
        double[] residual = b;
        double[] direction = preconditioner.apply(b);
        double energy = Vectors.dot(residual, direction);
        double target = tolerance * tolerance * energy;
        int done = 0;
        while (energy > target) {
            double[] product = ++done < iterations ? a.apply(direction) : null;
            double curvature = product == null ? a.quadraticForm(direction) : Vectors.dot(direction, product);
            if (!Double.isFinite(curvature)) {
                return new Solution(x, done, Solution.Status.NOT_FINITE);
            }
            if (curvature <= 0) {
                return new Solution(x, done, Solution.Status.NO_CURVATURE);
            }
            double length = energy / curvature;
            double room = room(x, direction);
            x = Vectors.add(x, Math.min(length, room), direction);
            if (room < length) {
                return new Solution(x, done, Solution.Status.CAPPED);
            }
            if (product == null) {
                return new Solution(x, done, Solution.Status.ITERATION_LIMIT);
            }
            residual = Vectors.add(residual, -length, product);
            double[] preconditioned = preconditioner.apply(residual);
            double previous = energy;
            energy = Vectors.dot(residual, preconditioned);
            direction = Vectors.add(preconditioned, energy / previous, direction);
        }
        return new Solution(x, done, Double.isFinite(energy) ? Solution.Status.CONVERGED : Solution.Status.NOT_FINITE);
    }

    /** How far x can move along a direction before an entry reaches the cap. */
    private double room(double[] x, double[] direction) {
        double room = Double.POSITIVE_INFINITY;
        for (int i = 0; i < x.length && Double.isFinite(cap); i++) {
            if (Math.abs(x[i] + room * direction[i]) > cap) {
                room = (Math.copySign(cap, direction[i]) - x[i]) / direction[i];
            }
        }
        return room;
    }
}
