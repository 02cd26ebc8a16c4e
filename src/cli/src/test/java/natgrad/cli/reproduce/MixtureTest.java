package natgrad.cli.reproduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import natgrad.core.linear.Vectors;
import org.junit.jupiter.api.Test;

class MixtureTest {
    private final Mixture mixture = new Mixture();

    /** The end point is that of the notebooks which accompany the paper. */
    @Test
    void fisherRaoEndsWhereThePapersDoes() {
        assertThat(mixture.path(Mixture.FISHER_RAO).getLast().parameters())
                .containsExactly(new double[] {7.27, 2.79}, within(0.005));
    }

    @Test
    void w2ReachesTheGlobalMinimumOnlyWithCentralDifferences() {
        double[] minimum = {2.3996, 1.8417};
        assertThat(Vectors.norm(mixture.at(minimum).gradient())).isLessThan(1e-3);
        assertThat(mixture.path(Mixture.W2_CENTRAL).getLast().parameters()).containsExactly(minimum, within(0.05));
        assertThat(mixture.path(Mixture.W2).getLast().parameters()[0]).isGreaterThan(7);
    }

    /** Central differences drain mass through the thinnest tails, which leaves their Poisson matrix nearly singular. */
    @Test
    void eachStepMinimisesItsQuadraticModel() {
        double[] start = Mixture.start();
        for (Mixture.Walker walker : Mixture.WALKERS) {
            double[] slope = mixture.curvature(walker, start).apply(mixture.step(walker, start));
            assertThat(Vectors.relativeError(
                            Vectors.scale(-1, slope), mixture.at(start).gradient()))
                    .isLessThan(walker.equals(Mixture.W2_CENTRAL) ? 1e-3 : 1e-8);
        }
    }
}
