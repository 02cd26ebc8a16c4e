package natgrad.core.direction;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.matrix.GramInverse;
import natgrad.core.matrix.Householder;
import natgrad.core.matrix.Matrix;
import natgrad.core.matrix.Svd;
import natgrad.core.optimise.DirectionSolver;
import natgrad.core.optimise.NormalEquations;

/** Gets the direction from a factorisation of Y = LJ. An implicit Jacobian is first written out, product by product. */
public interface DenseSolver extends DirectionSolver {
    /** Singular values or pivots below this share of the largest count as zero. */
    double DEFAULT_RANK_TOLERANCE = 1e-12;

    /**
     * What a factorisation of Y with a shift λ can do.
     *
     * @param fit b ↦ the η that minimises ‖Yη − b‖² + λ‖η‖²
     * @param solve r ↦ (YᵀY + λI)⁺r
     */
    record Factors(UnaryOperator<double[]> fit, UnaryOperator<double[]> solve) {}

    Factors factor(Matrix y, double shift);

    @Override
    default double[] solve(NormalEquations equations) {
        return DenseSystem.isAffordable(equations)
                ? new DenseSystem(equations, this).direction()
                : DenseSystem.lastAffordableDirection(equations);
    }

    /** QR, for a Jacobian with independent columns or with damping. */
    static DenseSolver qr() {
        return byPseudoInverse(y -> {
            Householder qr = Householder.of(y);
            if (!qr.hasIndependentColumns()) {
                throw new InputException(
                        "The Jacobian is rank-deficient, so plain QR has no unique answer. Add damping, or use"
                                + " pivotedQr(), truncatedSvd() or, with more parameters than states, stateSide().");
            }
            return qr.pseudoInverse();
        });
    }

    static DenseSolver pivotedQr() {
        return pivotedQr(DEFAULT_RANK_TOLERANCE);
    }

    /** The minimum-norm direction, without the pivots below {@code tolerance} times the first. */
    static DenseSolver pivotedQr(double tolerance) {
        requireTolerance(tolerance);
        return byPseudoInverse(y -> Householder.pivotedPseudoInverse(y, tolerance));
    }

    static DenseSolver truncatedSvd() {
        return truncatedSvd(DEFAULT_RANK_TOLERANCE);
    }

    /** The minimum-norm direction, without the singular values below {@code tolerance} times the largest. */
    static DenseSolver truncatedSvd(double tolerance) {
        requireTolerance(tolerance);
        return byPseudoInverse(y -> Svd.of(y).pseudoInverse(tolerance));
    }

    /** The fastest. It squares the condition number, so it misses singular values below 1e-8 of the largest. */
    static DenseSolver cholesky() {
        return (y, shift) -> {
            LinearOperator inverse = GramInverse.of(y, shift);
            return new Factors(b -> inverse.apply(y.applyTranspose(b)), inverse::apply);
        };
    }

    /**
     * For more parameters than states. With Yᵀ = QR, the direction is Q times the solution for Rᵀ, so nothing larger
     * than Y is formed and the cost grows only linearly with the number of parameters.
     */
    static DenseSolver stateSide() {
        return (y, shift) -> {
            Householder qr = Householder.of(y.transpose());
            LinearOperator q = qr.basis();
            Factors small = pivotedQr().factor(qr.triangle().transpose(), shift);
            return new Factors(b -> q.apply(small.fit().apply(b)), r -> {
                double[] seen = q.applyTranspose(r);
                double[] unseen = Vectors.subtract(r, q.apply(seen));
                return Vectors.add(q.apply(small.solve().apply(seen)), shift > 0 ? 1 / shift : 0, unseen);
            });
        };
    }

    /** Damping is √λ I under Y, which leaves the condition number unsquared. */
    private static DenseSolver byPseudoInverse(Function<Matrix, LinearOperator> invert) {
        return (y, shift) -> {
            int rows = y.rows() + (shift > 0 ? y.columns() : 0);
            LinearOperator inverse = invert.apply(
                    shift == 0
                            ? y
                            : Matrix.ofColumns(rows, y.columns(), j -> {
                                double[] column = Arrays.copyOf(y.column(j), rows);
                                column[y.rows() + j] = Math.sqrt(shift);
                                return column;
                            }));
            return new Factors(
                    b -> inverse.apply(Arrays.copyOf(b, rows)), r -> inverse.apply(inverse.applyTranspose(r)));
        };
    }

    private static void requireTolerance(double tolerance) {
        if (!(tolerance >= 0 && tolerance < 1)) {
            throw new InputException("A rank tolerance must lie in [0, 1), not %s.", tolerance);
        }
    }
}
