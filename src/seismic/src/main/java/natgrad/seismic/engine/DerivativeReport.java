package natgrad.seismic.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.DerivativeChecks;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;

/** The dot test and Taylor tests of a solver in one model. */
public final class DerivativeReport {
    public static final double DOT_TOLERANCE = 1e-4;

    /** The first step changes a node by up to this share, so the solver must be planned for that much more. */
    public static final double PERTURBATION = 0.04;

    /** The subsampled background may leave this share of the first-order term in the remainder. */
    private static final double SUBSAMPLING = 1e-3;

    /** Float32 may leave this share of the traces in it. */
    private static final double ROUNDING = 3e-6;

    private static final int STEPS = 4;

    /** One test: its name, what it measured, and whether that is good enough. */
    public record Line(String name, double[] figures, boolean passed) {}

    private DerivativeReport() {}

    public static List<Line> of(WaveSolver solver, double[] velocity, List<Shot> shots, RandomGenerator random) {
        Domain domain = solver.plan().domain();
        double[] everywhere =
                Vectors.of(velocity.length, node -> velocity[node] * random.nextDouble(-PERTURBATION, PERTURBATION));
        double[] atEdges = Vectors.of(velocity.length, node -> domain.isEdge(node) ? everywhere[node] : 0);
        LinearOperator jacobian = solver.in(velocity, shots).jacobian();
        UnaryOperator<double[]> traces =
                model -> Floats.join(solver.in(model, shots).model());
        double rounding = ROUNDING * Vectors.norm(traces.apply(velocity));
        List<Line> lines = new ArrayList<>();
        new TreeMap<>(Map.of("all nodes", everywhere, "edge nodes", atEdges)).forEach((where, change) -> {
            double mismatch = DerivativeChecks.dotTest(jacobian, change, random);
            lines.add(new Line("dot test, " + where, new double[] {mismatch}, mismatch <= DOT_TOLERANCE));
            double[] derivative = jacobian.apply(change);
            DerivativeChecks.Taylor taylor = DerivativeChecks.taylor(traces, velocity, change, derivative, STEPS);
            double floor = SUBSAMPLING + rounding / Math.scalb(Vectors.norm(derivative), 1 - STEPS);
            lines.add(new Line("Taylor rates, " + where, taylor.rates(), taylor.isSecondOrder(floor)));
        });
        return lines;
    }
}
