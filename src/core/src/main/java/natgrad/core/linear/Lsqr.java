package natgrad.core.linear;

import natgrad.core.InputException;

/**
 * Paige and Saunders's LSQR from zero, for the x of least norm that minimises ‖Ax − b‖.
 *
 * @param iterations the most products with A. There is one more with Aᵀ.
 * @param tolerance stop once ‖Aᵀ(Ax − b)‖ has fallen by this factor
 */
public record Lsqr(int iterations, double tolerance) {
    public Lsqr {
        if (iterations < 1 || !(tolerance >= 0)) {
            throw new InputException("LSQR needs at least one iteration and a tolerance of 0 or more.");
        }
    }

    public Lsqr limitedTo(int most) {
        return new Lsqr(Math.min(iterations, most), tolerance);
    }

    public Solution solve(LinearOperator a, double[] b) {
        return solve(a, b, a.applyTranspose(b));
    }

    /** For a caller who already has Aᵀb. The last product with Aᵀ is skipped too, as it would not change x. */
    public Solution solve(LinearOperator a, double[] b, double[] projected) {
        double[] x = new double[a.columns()];
        double firstNorm = Vectors.norm(projected);
        if (!Double.isFinite(firstNorm)) {
            return new Solution(x, 0, Solution.Status.NOT_FINITE);
        }
        if (firstNorm == 0) {
            return new Solution(x, 0, Solution.Status.CONVERGED);
        }
        double residual = Vectors.norm(b);
        double alpha = firstNorm / residual;
        double pivot = alpha;
        double[] u = unit(b, residual);
        double[] v = unit(projected, firstNorm);
        double[] direction = v;
        for (int done = 1; ; done++) {
            u = Vectors.add(a.apply(v), -alpha, u);
            double beta = Vectors.norm(u);
            u = unit(u, beta);
            if (!Double.isFinite(beta)) {
                return new Solution(x, done, Solution.Status.NOT_FINITE);
            }
            double diagonal = Math.hypot(pivot, beta);
            double cosine = pivot / diagonal;
            double sine = beta / diagonal;
            x = Vectors.add(x, cosine * residual / diagonal, direction);
            residual *= sine;
            if (done == iterations) {
                return new Solution(x, done, Solution.Status.ITERATION_LIMIT);
            }
            v = Vectors.add(a.applyTranspose(u), -beta, v);
            alpha = Vectors.norm(v);
            v = unit(v, alpha);
            pivot = -cosine * alpha;
            if (!(residual * Math.abs(pivot) > tolerance * firstNorm)) {
                return new Solution(
                        x, done, Double.isFinite(alpha) ? Solution.Status.CONVERGED : Solution.Status.NOT_FINITE);
            }
            direction = Vectors.add(v, -sine * alpha / diagonal, direction);
        }
    }

    private static double[] unit(double[] x, double norm) {
        return norm > 0 ? Vectors.scale(1 / norm, x) : x;
    }
}
