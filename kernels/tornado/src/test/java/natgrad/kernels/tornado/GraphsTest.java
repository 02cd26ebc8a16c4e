package natgrad.kernels.tornado;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static uk.ac.manchester.tornado.api.common.TaskPackage.createPackage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.common.TaskPackage;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

class GraphsTest {
    /** TornadoVM cannot compile this. */
    static void takeBits(KernelContext context, IntArray control, FloatArray result) {
        ArrayKernels.countLaunch(context, control);
        result.set(context.globalIdx, 1 + Float.intBitsToFloat(3 * control.get(context.globalIdx)));
    }

    /** TornadoVM passes a parameter's name on, and the driver cannot compile this one. */
    static void takeKeyword(KernelContext context, IntArray control, FloatArray typedef) {
        ArrayKernels.countLaunch(context, control);
        typedef.set(context.globalIdx, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKernelThatFailsToCompileIsAnErrorAndDoesNotRunAsJava(boolean inTheDriver) {
        try (Graphs graphs = graphs()) {
            Graphs.Graph graph = graphs.graph();
            FloatArray result = FloatArray.fromElements(-1);
            TaskPackage task = inTheDriver
                    ? createPackage(graph.single(), GraphsTest::takeKeyword, graphs.context, graphs.control, result)
                    : createPackage(graph.single(), GraphsTest::takeBits, graphs.context, graphs.control, result);
            assertThatThrownBy(() -> graph.add(task)).hasMessageContaining("could not compile");
            assertThat(result.get(0)).isEqualTo(-1);
        }
    }

    @Test
    void aLaunchThatFailsIsAnError() {
        try (Graphs graphs = graphs()) {
            Graphs.Graph graph = graphs.graph();
            FloatArray result = graph.result(1);
            WorkerGrid uneven = Graphs.grid(7, 1, 1, 7, 1);
            // CUDA rounds an uneven grid by itself, but takes at most 65,535 groups along this axis.
            uneven.setGlobalWork(10, 1, 70_000);
            graph.add(createPackage(
                    graph.on(uneven), ArrayKernels::clear, graphs.context, graphs.control, result, graph.sizes(0)));
            graph.fetch(result);
            graphs.start();
            assertThatThrownBy(graph::run).hasMessageContaining("launch").hasMessageContaining("--device cpu");
        }
    }

    private static Graphs graphs() {
        assumeTrue(ModuleLayer.boot().findModule("tornado.runtime").isPresent(), "TornadoVM's SDK is not installed");
        Graphs graphs =
                new Graphs(((TornadoBackend) new TornadoProvider().backends().getFirst()).device(), Control.PLACES, 1);
        var _ = graphs.floats(1);
        return graphs;
    }
}
