package natgrad.seismic.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Shot;
import natgrad.seismic.Spread;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import org.junit.jupiter.api.Test;

class StorageTest {
    private static final Domain DOMAIN = new Domain(new Axis(30, 20), new Axis(20, 20));
    private static final double[] VELOCITY = Vectors.of(DOMAIN.nodes(), node -> 1500 + DOMAIN.depthOf(node));

    private static Plan plan(double duration, int stores) {
        List<Shot> shots = IntStream.range(0, 7)
                .mapToObj(i -> new Shot(Spread.point(50 + 70 * i, 30), Spread.line(new Axis(10, 60), 50)))
                .toList();
        Survey survey = new Survey(shots, Wavelet.ricker(8, 0.15), new Axis(101, duration / 100));
        Numerics numerics = Numerics.AUTOMATIC.withTimeStep(0.001).withStride(1).withBatch(1);
        BiFunction<Numerics, Integer, Plan> holding = (settings, count) -> new Plan(
                Backends.cpu(),
                DOMAIN,
                survey,
                VelocityRange.of(VELOCITY),
                settings,
                new Workload(Problem.Need.JACOBIAN, count));
        return holding.apply(
                numerics.withMemory(holding.apply(numerics, stores).memory().most()), shots.size());
    }

    @Test
    void aPrimeNumberOfStepsGivesOneGradientHoweverMuchIsStored() {
        double duration = 0.8 + 0.001 * (997 - plan(0.8, 7).steps());
        List<double[]> gradients = new ArrayList<>();
        for (int stores : new int[] {1, 3, 7}) {
            Plan plan = plan(duration, stores);
            assertThat(plan.steps()).isEqualTo(997);
            assertThat(plan.memory().kept() < 1).isEqualTo(stores < 7);
            try (WaveSolver solver = new WaveSolver(plan)) {
                LinearisedModelling fields = solver.in(VELOCITY);
                fields.visit(true, (_, _) -> {});
                gradients.add(fields.migrate(true, (_, modelled) -> modelled));
            }
        }
        assertThat(Vectors.norm(gradients.getFirst())).isPositive();
        assertThat(gradients).allSatisfy(gradient -> assertThat(gradient).isEqualTo(gradients.getFirst()));
    }
}
