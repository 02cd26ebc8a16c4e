package natgrad.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SplittableRandom;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Problem;
import natgrad.seismic.Domain;
import natgrad.seismic.Survey;
import natgrad.seismic.engine.Backends;
import natgrad.seismic.engine.HeapWatch;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;

/** One Gram product with 10⁸ unknowns and a short record, checked against its own quadratic form. */
public final class LargeGram {
    private static final int WIDTH = 500;
    private static final int DEPTH = 400;
    private static final double RECORD = 1;
    private static final long MEMORY = 20_000_000_000L;

    private LargeGram() {}

    public static void main(String[] arguments) throws IOException {
        HeapWatch.start();
        Domain domain = Work.cube(WIDTH, DEPTH);
        Survey survey = Work.carpet(WIDTH, 1, RECORD);
        double[] velocity = Work.generated(domain);
        double[] change = Vectors.gaussian(velocity.length, new SplittableRandom(1));
        Plan plan = new Plan(
                Backends.select(arguments.length > 0 ? arguments[0] : "auto"),
                domain,
                survey,
                VelocityRange.of(velocity),
                Numerics.AUTOMATIC.withMemory(MEMORY).holding(2L * Double.BYTES * velocity.length),
                Workload.of(Problem.Need.JACOBIAN, survey).near(velocity));
        try (WaveSolver solver = new WaveSolver(plan)) {
            long began = System.nanoTime();
            LinearOperator gram = solver.in(velocity).gram(Metric.L2);
            double curvature = Vectors.dot(change, gram.apply(change));
            System.out.printf(
                    Locale.ROOT,
                    "%,d unknowns, %,d steps: %.0f s with the background%n",
                    domain.nodes(),
                    plan.steps(),
                    1e-9 * (System.nanoTime() - began));
            System.out.printf(Locale.ROOT, "vᵀ(JᵀJv) / |Jv|² - 1 = %.1e%n", curvature / gram.quadraticForm(change) - 1);
        }
        System.out.printf(Locale.ROOT, "Planned: %.2f GB%n", plan.memory().peak() / 1e9);
        Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .forEach(System.out::println);
    }
}
