package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import natgrad.core.Lazy;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.problem.Evaluation;
import natgrad.core.problem.Problem;
import natgrad.seismic.Gathers;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.wave.WaveSolver;
import natgrad.seismic.wave.Wavefields;

/** Waveform inversion as a {@link Problem}: the parameters are the velocity model, and the state is the traces. */
public final class WaveProblem implements Problem {
    private final WaveSolver solver;
    private final Supplier<Experiment> experiments;
    private final Misfit misfit;
    private Experiment experiment;

    /** Least squares over the whole survey. */
    public WaveProblem(WaveSolver solver, Gathers observed) {
        this(solver, () -> Experiment.whole(solver.plan().survey(), observed, Ranks.ALONE), Misfit.L2);
    }

    /** Takes an experiment now, and another at each {@link #redraw}. */
    public WaveProblem(WaveSolver solver, Supplier<Experiment> experiments, Misfit misfit) {
        this.solver = solver;
        this.experiments = experiments;
        this.misfit = misfit;
        this.experiment = experiments.get();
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
        double sweep = (double) experiment.shots().size()
                / solver.plan().survey().shots().size();
        Prices sweeps = solver.plan().prices(experiment.shots().size());
        return new Prices(sweep * sweeps.loss(), sweep * sweeps.gradient(), sweep * sweeps.gramProduct());
    }

    @Override
    public void redraw() {
        experiment = experiments.get();
    }

    @Override
    public Evaluation evaluate(double[] velocity, Need need) {
        return new Point(velocity, experiment, need);
    }

    private final class Point implements Evaluation {
        private final double[] velocity;
        private final Experiment drawn;
        private final Supplier<Wavefields> wavefields;
        private final Supplier<double[]> gradient;
        private final double[] misfits;

        /** The adjoint sources that came with the loss, for no more shots than run at once. The gradient takes them. */
        private final Map<Integer, float[]> derivatives = new ConcurrentHashMap<>();

        Point(double[] velocity, Experiment drawn, Need need) {
            this.velocity = velocity;
            this.drawn = drawn;
            this.misfits = new double[drawn.shots().size()];
            this.wavefields = new Lazy<>(() -> solver.in(velocity, drawn.shots()));
            this.gradient = new Lazy<>(() -> Vectors.scale(
                    drawn.weight(), wavefields.get().migrate(need == Need.JACOBIAN, this::adjointSource)));
            if (!solver.supports(velocity)) {
                // A trial that would blow up is rejected without being run.
                Arrays.fill(misfits, Double.POSITIVE_INFINITY);
            } else if (need == Need.GRADIENT) {
                var _ = gradient.get();
            } else {
                wavefields.get().visit(need == Need.JACOBIAN, (shot, modelled) -> {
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
            float[] derivative = new float[modelled.length];
            misfits[shot] = misfit.measure(
                    modelled,
                    solver.plan()
                            .survey()
                            .requireGather(
                                    drawn.shots().get(shot), drawn.observed().gather(shot)),
                    solver.plan().survey().time().size(),
                    derivative);
            return derivative;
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
            return wavefields.get().gram(metric).scaled(drawn.weight());
        }
    }
}
