package natgrad.core.metric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.DerivativeChecks;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetricsTest {
    private static final List<Metric> METRICS = List.of(
            new HomogeneousSobolev(1),
            new HomogeneousSobolev(-0.7),
            new FisherRao(),
            new Wasserstein(),
            new Wasserstein(Differences.CENTRAL),
            new Shifted(new FisherRao()),
            new Shifted(new Wasserstein()),
            new Wasserstein().plus(new FisherRao().scaled(0.3)));

    private static double[] positive(int size, Random random) {
        return Vectors.of(size, _ -> 0.1 + random.nextDouble());
    }

    @Property(tries = 30, seed = "7")
    void rootsAndInversesAreConsistent(@ForAll @IntRange(min = 1, max = 3) int rank, @ForAll long seed) {
        Random random = new Random(seed);
        List<Axis> axes = IntStream.range(0, rank)
                .mapToObj(a -> new Axis((a == 0 ? 2 : 1) * (1 + random.nextInt(5)), 0.5 + random.nextDouble()))
                .toList();
        StateSpace space = new StateSpace(1 + random.nextInt(3), axes);
        double[] x = Vectors.gaussian(space.size(), random);
        for (Metric metric : METRICS) {
            MetricTensor tensor = metric.at(space, positive(space.size(), random));
            LinearOperator transposed = tensor.root().transpose();
            assertThat(Vectors.relativeError(
                            transposed.times(tensor.root()).apply(x),
                            tensor.operator().apply(x)))
                    .isLessThan(1e-10);
            assertThat(transposed.times(tensor.inverseRootTranspose()).apply(x)).containsExactly(x, within(1e-9));
            assertThat(DerivativeChecks.dotTest(tensor.root(), x, random)).isLessThan(1e-10);
        }
    }

    /** Tails reach 1e-28 along each axis. W₂ is second order in the spacing. */
    @ParameterizedTest
    @CsvSource({"1, 2001, 1e-4", "2, 161, 4e-3", "3, 25, 0.15"})
    void aTranslatedGaussianHasItsExactGramMatrices(int rank, int nodes, double transportError) {
        double sigma = 0.7;
        Axis axis = new Axis(nodes, 16.0 / (nodes - 1), -8);
        StateSpace space = new StateSpace(1, Collections.nCopies(rank, axis));
        List<double[]> offsets = IntStream.range(0, rank)
                .mapToObj(a ->
                        Vectors.of(space.size(), i -> axis.position(i / Math.powExact(nodes, a) % nodes) - 0.1 * a))
                .toList();
        double[] bump = Vectors.of(
                space.size(),
                i -> Math.exp(-offsets.stream().mapToDouble(x -> x[i] * x[i]).sum() / (2 * sigma * sigma)));
        double[] density = Vectors.scale(1 / Vectors.sum(bump, 0, bump.length), bump);
        List<double[]> columns = offsets.stream()
                .map(x -> Vectors.scale(1 / (sigma * sigma), Vectors.multiply(x, density)))
                .toList();
        LinearOperator transport = new Wasserstein().at(space, density).operator();
        LinearOperator fisher = new FisherRao().at(space, density).operator();
        for (int a = 0; a < rank; a++) {
            for (int b = 0; b < rank; b++) {
                double identity = a == b ? 1 : 0;
                assertThat(Vectors.dot(columns.get(a), transport.apply(columns.get(b))))
                        .isCloseTo(identity, within(transportError));
                assertThat(Vectors.dot(columns.get(a), fisher.apply(columns.get(b))))
                        .isCloseTo(identity / (sigma * sigma), within(1e-6));
            }
        }
    }

    @Test
    void theThreePoissonSolversAgree() {
        Random random = new Random(3);
        double[] density = positive(40, random);
        List<Differences.Edge> edges = Differences.NO_FLUX.on(List.of(new Axis(40, 0.3)));
        double[] line = Vectors.gaussian(40, random);
        line[0] -= Vectors.sum(line, 0, 40);
        double[] banded = line.clone();
        double[] iterated = line.clone();
        WeightedPoisson.onLine(density, 0, 40, 0.3).solve(line);
        WeightedPoisson.onEdges(edges, density, Long.MAX_VALUE).solve(banded);
        WeightedPoisson.onEdges(edges, density, 0).solve(iterated);
        assertThat(banded).containsExactly(line, within(1e-10));
        assertThat(iterated).containsExactly(line, within(1e-10));
    }

    @Test
    void homogeneousFirstOrderIsTheSquaredGradientPlusAMeanTerm() {
        StateSpace space = StateSpace.of(new Axis(4, 0.5));
        double[] x = {1, -3, 0, 2};
        LinearOperator metric = new HomogeneousSobolev(1, 1).at(space, x).operator();
        assertThat(metric.quadraticForm(x)).isCloseTo((16 + 9 + 4) / 0.25, within(1e-10));
        assertThat(metric.quadraticForm(Vectors.filled(4, 1))).isCloseTo(4 * (2 - Math.sqrt(2)) / 0.25, within(1e-10));
    }

    @Test
    void shiftedFisherRaoMeasuresTheChangeOfTheNormalisedTrace() {
        StateSpace space = StateSpace.of(new Axis(5, 1));
        double[] trace = {0.5, -2, 1, 0, 1.5};
        double[] change = {1, 0, -2, 0.5, 1.5};
        DoubleFunction<double[]> normalised = h -> {
            double[] shifted = Vectors.of(5, i -> trace[i] + h * change[i] + 3);
            return Vectors.scale(5 / Vectors.sum(shifted, 0, 5), shifted);
        };
        double[] moved = Vectors.scale(0.5e5, Vectors.subtract(normalised.apply(1e-5), normalised.apply(-1e-5)));
        double massTerm = 5 * Math.pow(1.0 / 16, 2);
        double expected = 9 * (Vectors.dot(moved, Vectors.divide(moved, normalised.apply(0))) + massTerm);
        assertThat(new Shifted(new FisherRao(), 1.5).at(space, trace).operator().quadraticForm(change))
                .isCloseTo(expected, within(1e-8));
    }

    @Test
    void spectralMetricsStaySpectral() {
        Metric first = Metric.L2;
        Metric sum = first.plus(new HomogeneousSobolev(1).scaled(2)).scaled(3);
        List<Axis> axes = List.of(new Axis(6, 1));
        assertThat(((SpectralMetric) sum).spectrum(axes)[4])
                .isCloseTo(3 + 6 * (new Sobolev(1).spectrum(axes)[4] - 1), within(1e-12));
    }

    @Test
    void aStateThatIsNotPositiveIsToldHowToShift() {
        for (Metric metric : List.of(new FisherRao(), new Wasserstein())) {
            assertThatThrownBy(() -> metric.at(StateSpace.of(new Axis(3, 1)), new double[] {1, 0, -2.5}))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("Add more than 2.50", "new Shifted(metric)");
        }
    }
}
