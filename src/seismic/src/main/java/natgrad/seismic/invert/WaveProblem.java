package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import natgrad.core.Lazy;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.LinearisedModelling;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.misfit.Misfit;
import natgrad.seismic.misfit.MisfitKind;

/** Waveform inversion as a {@link Problem}: the parameters are the velocity model, and the state is the traces. */
public final class WaveProblem implements Problem {
    private final WaveSolver solver;
    private final Supplier<MiniBatch> miniBatches;
    private final Misfit misfit;
    private MiniBatch miniBatch;

    /** Least squares over the whole survey. */
    public WaveProblem(WaveSolver solver, Gathers observed) {
        this(
                solver,
                () -> MiniBatch.whole(solver.plan().survey(), observed, Ranks.ALONE),
                MisfitKind.L2.on(solver.plan().survey().time().size(), 1));
    }

    /** Takes an experiment now, and another at each {@link #redraw}. */
    public WaveProblem(WaveSolver solver, Supplier<MiniBatch> miniBatches, Misfit misfit) {
        this.solver = solver;
        this.miniBatches = miniBatches;
        this.misfit = misfit;
        this.miniBatch = miniBatches.get();
    }

    @Override
    public int dimension() {
        return solver.plan().domain().nodes();
    }

    @Override
    public double solves() {
        return solver.solves();
    }

    @Override
    public Prices prices() {
        double sweep = (double) miniBatch.shots().size()
                / solver.plan().survey().shots().size();
        Prices sweeps = solver.plan().prices(miniBatch.shots().size());
        return new Prices(sweep * sweeps.loss(), sweep * sweeps.gradient(), sweep * sweeps.gramProduct());
    }

    @Override
    public void redraw() {
        miniBatch = miniBatches.get();
    }

    @Override
    public Evaluation evaluate(double[] velocity, Need need) {
        return new Point(velocity, miniBatch, need);
    }

    private final class Point implements Evaluation {
        private final double[] velocity;
        private final MiniBatch drawn;
        private final Supplier<LinearisedModelling> modelling;
        private final Supplier<double[]> gradient;
        private final double[] misfits;
        private volatile boolean hasOwnGram;

        /** The adjoint sources that came with the loss, for no more shots than run at once. The gradient takes them. */
        private final Map<Integer, float[]> derivatives = new ConcurrentHashMap<>();

        Point(double[] velocity, MiniBatch drawn, Need need) {
            this.velocity = velocity;
            this.drawn = drawn;
            this.misfits = new double[drawn.shots().size()];
            this.modelling = new Lazy<>(() -> solver.in(velocity, drawn.shots()));
            this.gradient = new Lazy<>(() ->
                    Vectors.scale(drawn.weight(), modelling.get().migrate(need == Need.JACOBIAN, this::adjointSource)));
            if (!solver.supports(velocity)) {
                // A trial that would blow up is rejected without being run.
                Arrays.fill(misfits, Double.POSITIVE_INFINITY);
            } else if (need == Need.GRADIENT) {
                var _ = gradient.get();
            } else {
                modelling.get().visit(need == Need.JACOBIAN, (shot, modelled) -> {
                    float[] derivative = compare(shot, modelled);
                    if (need == Need.JACOBIAN && shot < solver.plan().shotsAtOnce()) {
                        derivatives.put(shot, derivative);
                    }
                });
            }
        }

        private float[] adjointSource(int shot, float[] modelled) {
            return Objects.requireNonNullElseGet(derivatives.remove(shot), () -> compare(shot, modelled));
        }

        private float[] compare(int shot, float[] modelled) {
            Misfit.Value value = measure(shot, modelled);
            misfits[shot] = value.misfit();
            if (value.gram() != null) {
                hasOwnGram = true;
            }
            return value.derivative();
        }

        private Misfit.Value measure(int shot, float[] modelled) {
            Survey survey = solver.plan().survey();
            return misfit.measure(
                    modelled,
                    survey.requireGather(
                            drawn.shots().get(shot), drawn.observed().gather(shot)));
        }

        @Override
        public double[] parameters() {
            return velocity;
        }

        @Override
        public double loss() {
            return drawn.weight() * Arrays.stream(misfits).sum();
        }

        @Override
        public double[] gradient() {
            return gradient.get();
        }

        @Override
        public LinearOperator gram(Metric metric) {
            // L² stands for the misfit's own second derivative. Any other metric takes its place.
            LinearOperator gram = hasOwnGram && metric.equals(Metric.L2)
                    ? modelling.get().gram((shot, modelled, change) -> {
                        UnaryOperator<float[]> weighting =
                                measure(shot, modelled).gram();
                        return weighting == null ? change : weighting.apply(change);
                    })
                    : modelling.get().gram(metric);
            return gram.scaled(drawn.weight());
        }
    }
}
