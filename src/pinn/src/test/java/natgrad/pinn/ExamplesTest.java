package natgrad.pinn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.Stopping;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
    static Stream<Arguments> examples() {
        return Stream.of(
                Arguments.of("Poisson", Example.poisson(), 130, 1e-7),
                Arguments.of("Poisson in 5-D", Example.poisson5d(), 40, 1e-3),
                Arguments.of("heat", Example.heat(), 90, 3e-5),
                Arguments.of("Burgers", Example.burgers(), 60, 1e-4));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("examples")
    void trainingFindsTheAnalyticSolution(String name, Example example, int iterations, double error) {
        Optimizer.Result result = Pinn.optimizer(Stopping.afterIterations(iterations))
                .minimise(
                        Pinn.withResidualState(example.network(), example.conditions()),
                        example.network().initial(1, 0));
        assertThat(example.error(result.last().parameters())).as(name).isLessThan(error);
    }
}
