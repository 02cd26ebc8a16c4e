package natgrad.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ConjugateGradientTest {
    /** The Dirichlet Laplacian, for which a load of ones gives x = i (n + 1 − i) / 2. */
    private static LinearOperator laplacian(int n) {
        return LinearOperator.symmetric(
                n, x -> Vectors.of(n, i -> 2 * x[i] - (i > 0 ? x[i - 1] : 0) - (i + 1 < n ? x[i + 1] : 0)));
    }

    @Property(tries = 30, seed = "1")
    void solvesPoissonExactly(@ForAll @IntRange(min = 1, max = 40) int n) {
        Solution solution = new ConjugateGradient(n + 2, 1e-12).solve(laplacian(n), Vectors.filled(n, 1));
        assertThat(solution.status()).isEqualTo(Solution.Status.CONVERGED);
        assertThat(solution.x()).containsExactly(Vectors.of(n, i -> (i + 1.0) * (n - i) / 2), within(1e-8));
    }

    @Test
    void anExactPreconditionerNeedsOneProduct() {
        Solution solution = new ConjugateGradient(9, 1e-12)
                .solve(
                        LinearOperator.diagonal(new double[] {2, 8}),
                        new double[] {1, 1},
                        LinearOperator.diagonal(new double[] {0.5, 0.125}));
        assertThat(solution.iterations()).isEqualTo(1);
        assertThat(solution.x()).containsExactly(0.5, 0.125);
    }

    @Test
    void theLastIterationAsksOnlyForTheQuadraticForm() {
        AtomicInteger products = new AtomicInteger();
        LinearOperator a = laplacian(20);
        UnaryOperator<double[]> counted = x -> {
            products.incrementAndGet();
            return a.apply(x);
        };
        LinearOperator damped = LinearOperator.symmetric(20, counted, a::quadraticForm)
                .plus(LinearOperator.identity(20).scaled(0.1))
                .congruent(LinearOperator.identity(20));
        assertThat(new ConjugateGradient(3, 0)
                        .solve(damped, Vectors.filled(20, 1))
                        .iterations())
                .isEqualTo(3);
        assertThat(products).hasValue(2);
    }

    @Test
    void stopsAtTheCap() {
        Solution solution = new ConjugateGradient(50, 0, 30).solve(laplacian(20), Vectors.filled(20, -1));
        assertThat(solution.status()).isEqualTo(Solution.Status.CAPPED);
        assertThat(Vectors.maxAbs(solution.x())).isCloseTo(30, within(1e-9));
    }

    @Test
    void neitherSolverClaimsToHaveConvergedOnNanOrInfinity() {
        for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
            double[] ones = Vectors.filled(4, 1);
            assertThat(List.of(
                            new ConjugateGradient(5, 0.1).solve(laplacian(4), Vectors.filled(4, bad)),
                            new ConjugateGradient(5, 0.1).solve(laplacian(4).scaled(bad), ones),
                            new Lsqr(5, 0.1).solve(laplacian(4), Vectors.filled(4, bad)),
                            new Lsqr(5, 0.1).solve(laplacian(4).scaled(bad), ones, ones)))
                    .allMatch(solution -> solution.status() == Solution.Status.NOT_FINITE);
        }
    }

    @Test
    void reportsAnOperatorThatIsNotPositive() {
        assertThat(new ConjugateGradient(5, 0)
                        .solve(laplacian(4).scaled(-1), Vectors.filled(4, 1))
                        .status())
                .isEqualTo(Solution.Status.NO_CURVATURE);
    }
}
