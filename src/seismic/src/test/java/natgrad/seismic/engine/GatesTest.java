package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import natgrad.core.Axis;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.metric.Sobolev;
import natgrad.core.metric.StateSpace;
import natgrad.core.problem.DerivativeChecks;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Gate;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatesTest {
    @ParameterizedTest
    @CsvSource({"false, 0", "false, -1", "true, -1"})
    void gatesActOnTheTracesTheJacobianAndTheGramProduct(boolean tornado, double order) {
        Domain domain = new Domain(new Axis(40, 20), new Axis(25, 20));
        double[] velocity = Vectors.of(domain.nodes(), node -> 1500 + domain.depthOf(node));
        Axis time = new Axis(101, 0.008);
        Shot open = new Shot(Spread.point(100, 40), Spread.line(new Axis(2, 300, 300), 40));
        Shot gated = new Shot(
                open.sources(),
                open.amplitudes(),
                open.receivers(),
                List.of(new Gate(0.5, 0.35, 0.6, 0.1), new Gate(1, 0, 0.55, 0)));
        Survey survey = new Survey(List.of(open, gated), Wavelet.ricker(8, 0.15), time);
        RandomGenerator random = new SplittableRandom(1);
        double[] change = Vectors.gaussian(domain.nodes(), random);
        Metric metric = new Sobolev(order, 0.02);
        try (WaveSolver solver = new WaveSolver(new Plan(
                tornado ? TornadoContractTest.device() : Backends.cpu(),
                domain,
                survey,
                VelocityRange.of(velocity),
                Numerics.AUTOMATIC,
                Workload.of(Problem.Need.JACOBIAN, survey)))) {
            LinearisedModelling fields = solver.in(velocity);
            for (List<float[]> gathers : List.of(fields.model(), fields.born(change))) {
                double[] expected = Floats.widen(gated.gated(gathers.getFirst(), time), 1);
                assertThat(Vectors.relativeError(Floats.widen(gathers.getLast(), 1), expected))
                        .isLessThan(1e-6);
            }
            LinearOperator jacobian = fields.jacobian();
            assertThat(DerivativeChecks.dotTest(jacobian, change, random)).isLessThan(1e-4);
            double[] traces = jacobian.apply(change);
            double[] weighted = metric.at(new StateSpace(4, List.of(time)), traces)
                    .operator()
                    .apply(traces);
            assertThat(Vectors.relativeError(fields.gram(metric).apply(change), jacobian.applyTranspose(weighted)))
                    .isLessThan(1e-4);
        }
        assertThat(survey.sharesReceivers()).isFalse();
    }
}
