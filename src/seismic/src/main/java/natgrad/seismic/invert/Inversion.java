package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.linear.ConjugateGradient;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.metric.Metric;
import natgrad.core.optimise.Adam;
import natgrad.core.optimise.Damping;
import natgrad.core.optimise.Descent;
import natgrad.core.optimise.DirectionSolver;
import natgrad.core.optimise.Lbfgs;
import natgrad.core.optimise.LineSearch;
import natgrad.core.optimise.Momentum;
import natgrad.core.optimise.NaturalGradient;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.RecyclingSolver;
import natgrad.core.optimise.SteepestDescent;
import natgrad.core.optimise.StepRule;
import natgrad.core.optimise.StopReason;
import natgrad.core.optimise.Stopping;
import natgrad.core.problem.Problem;
import natgrad.core.problem.Roughness;
import natgrad.kernels.Backend;
import natgrad.seismic.Floats;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.wave.Numerics;
import natgrad.seismic.wave.Plan;
import natgrad.seismic.wave.WaveSolver;
import natgrad.seismic.wave.Wavefields;
import natgrad.seismic.wave.Workload;

/** Inverts a study, band after band. */
public final class Inversion {
    public record Progress(
            int iteration, double band, double[] velocity, double misfit, double solves, double seconds) {}

    public record Result(
            double[] velocity,
            int iterations,
            double solves,
            double seconds,
            StopReason reason,
            double misfit,
            double[] misfitByShot,
            Plan plan) {}

    private final Backend backend;
    private final Study study;
    private final Numerics numerics;
    private final Strategy strategy;
    private final Plan finalPlan;

    public Inversion(Backend backend, Study study, Numerics numerics, Strategy strategy) {
        this.backend = backend;
        this.study = study;
        this.numerics = numerics;
        this.strategy = strategy;
        this.finalPlan = new Plan(
                backend,
                study.domain(),
                study.survey(),
                study.range(),
                numerics,
                Workload.of(Problem.Need.LOSS, study.survey()));
    }

    public Result run(Consumer<Progress> observer) {
        long began = System.nanoTime();
        Survey survey = study.survey();
        RandomGenerator random = new SplittableRandom(strategy.seed);
        double noise = Noise.overSignal(survey, study.observed(), study.range().fastest());
        double floor = strategy.whitening
                ? Tune.get("floor", 1e-4) + Tune.get("nfloor", 20) * noise
                : Double.POSITIVE_INFINITY;
        double top = survey.wavelet().highestFrequency();
        boolean stochastic = strategy.method == Method.NGD || strategy.method == Method.ADAM;
        int all = survey.shots().size();
        boolean encode = survey.sharesReceivers() && strategy.misfit == Misfit.L2;
        int shots = Math.min(all, strategy.shots.orElse(stochastic ? (int) Tune.get("shots", encode ? 1 : 2) : all));
        double[] low = strategy.bands != null
                ? strategy.bands
                : Vectors.of(
                        (int) Tune.get("bands", 3), i -> top * Tune.get("b0", 0.15) * Math.pow(Tune.get("br", 1.6), i));
        double[] velocity = study.start();
        double[] state = {0, 0};
        StopReason reason = StopReason.BUDGET;
        Plan plan = finalPlan;
        for (int stage = 0; stage <= low.length; stage++) {
            boolean last = stage == low.length;
            double cutoff = last ? Tune.get("top", 0.8) * top : low[stage];
            Band band = last && !strategy.whitening
                    ? new Band(survey, study.observed())
                    : Band.of(survey, study.observed(), Band.filter(survey, floor, cutoff));
            Supplier<Experiment> draws = shots == all
                    ? () -> Experiment.whole(band.survey(), band.observed())
                    : encode
                            ? new EncodedShots(band.survey(), band.observed(), shots, random)
                            : new ShotSubsets(band.survey(), band.observed(), shots, random);
            plan = new Plan(
                    backend,
                    study.domain(),
                    band.survey(),
                    study.range(),
                    numerics,
                    new Workload(strategy.method == Method.NGD ? Problem.Need.JACOBIAN : Problem.Need.GRADIENT, shots));
            double energy = IntStream.range(0, all)
                            .mapToDouble(s -> Floats.energy(
                                    band.observed().gather(s),
                                    0,
                                    band.observed().gather(s).length))
                            .sum()
                    / 2;
            double variance = Noise.beforeArrivals(
                    band.survey(), band.observed(), study.range().fastest());
            double noiseLoss = variance
                    / 2
                    * survey.shots().stream()
                            .mapToDouble(band.survey()::gatherSize)
                            .sum();
            if (Tune.get("v", 0) > 0)
                System.err.println("noise " + noise + " cutoff " + cutoff + " highest "
                        + band.survey().wavelet().highestFrequency() + " ppw " + plan.pointsPerWavelength() + " "
                        + plan.numerics() + " steps " + plan.steps() + " samples "
                        + band.survey().time().size() + " noise misfit " + Math.sqrt(noiseLoss / energy));
            try (WaveSolver solver = new WaveSolver(plan)) {
                Problem problem = new WaveProblem(solver, draws, strategy.misfit);
                List<Axis> axes = study.domain().axes();
                int n = velocity.length;
                double typical = study.typicalVelocity();
                if (strategy.illumination && (stage == 0 || Tune.get("reillum", 1) > 0)) {
                    Supplier<Experiment> probes = survey.sharesReceivers()
                            ? new EncodedShots(band.survey(), band.observed(), 1, random)
                            : new ShotSubsets(
                                    band.survey(), band.observed(), Math.min(all, (int) Tune.get("pshots", 8)), random);
                    double[] sum = new double[n];
                    for (int probe = 0; probe < (survey.sharesReceivers() ? Tune.get("probes", 1) : 1); probe++) {
                        List<Shot> fired = probes.get().shots();
                        for (Shot shot : fired) {
                            Wavefields fields = solver.in(velocity, List.of(shot));
                            double[] image = Tune.get("probe", 1) > 0
                                    ? fields.migrate(false, (_, d) -> Floats.of(d.length, _ -> random.nextGaussian()))
                                    : fields.illumination();
                            sum = Vectors.add(
                                    sum, 1, Tune.get("probe", 1) > 0 ? Vectors.multiply(image, image) : image);
                        }
                    }
                    double[] inside = Vectors.of(n, i -> study.bounds().isFixed(i) || edge(i) ? 0 : 1);
                    double wavelength = typical / cutoff;
                    LinearOperator blur = GridMaps.average(
                            axes, axes, a -> wavelength * (a == 0 ? Tune.get("sx", 3) : Tune.get("sz", 0.5)));
                    double[] top1 = blur.apply(Vectors.multiply(inside, sum));
                    double[] bottom = blur.apply(inside);
                    double[] smooth = Vectors.of(n, i -> bottom[i] > 0 ? top1[i] / bottom[i] : 0);
                    double peak = Vectors.maxAbs(Vectors.multiply(inside, smooth));
                    double[] vv = velocity;
                    scales = Vectors.of(
                            n,
                            i -> Math.pow(smooth[i] / peak + Tune.get("pfloor", 1e-3), -Tune.get("ppow", 1))
                                    * (edge(i) ? Tune.get("edge", 0.1) : 1)
                                    * Math.pow(vv[i] / typical, Tune.get("vpow", 0)));
                }
                LinearOperator p = scales.length == 0 ? LinearOperator.identity(n) : LinearOperator.diagonal(scales);
                if (Tune.get("lat", 0) > 0) {
                    LinearOperator root = LinearOperator.diagonal(Vectors.of(n, i -> Math.sqrt(scales[i])));
                    LinearOperator blur = GridMaps.average(
                            axes, axes, a -> typical / cutoff * (a == 0 ? Tune.get("latx", 0.5) : Tune.get("latz", 0)));
                    p = LinearOperator.identity(n)
                            .plus(blur.times(blur.transpose()).scaled(Tune.get("lat", 0)))
                            .congruent(root);
                }
                double h = study.domain().depth().spacing();
                double tv = Tune.get("tv", 0) * variance * h / typical + Tune.get("tv0", 0) * energy / n * h / typical;
                if (tv > 0) {
                    problem = Roughness.totalVariation(axes, study.start(), tv, Tune.get("corner", 0.01) * typical / h)
                            .addedTo(problem);
                }
                double cap = strategy.capped ? Tune.get("cap", 0.04) * typical : Double.POSITIVE_INFINITY;
                boolean scaled = strategy.metric.equals(Metric.L2) && strategy.misfit != Misfit.W2;
                ConjugateGradient cg = new ConjugateGradient(
                        strategy.cgIterations.orElse((int) Tune.get("cg", 3)),
                        0,
                        scaled ? cap : Double.POSITIVE_INFINITY);
                double meanScale =
                        scales.length == 0 ? 1 : Arrays.stream(scales).average().orElseThrow();
                Descent descent = switch (strategy.method) {
                    case NGD ->
                        new NaturalGradient(
                                strategy.metric,
                                Damping.relative(strategy.damping.orElse(Tune.get("damp", 0))),
                                strategy.recycling && Tune.get("recycle", shots == all ? 20 : 0) > 0
                                        ? new RecyclingSolver(cg, p, (int) Tune.get("recycle", 20))
                                        : DirectionSolver.of(cg, p),
                                scaled);
                    case LBFGS -> new Lbfgs((int) Tune.get("mem", 10), p);
                    case GD -> new SteepestDescent(p);
                    case ADAM ->
                        new Adam(
                                Tune.get("rate", 0.01) * typical,
                                new Adam.Decay(Tune.get("b1", 0.9), Tune.get("b2", 0.99)),
                                Vectors.of(
                                        n,
                                        i -> scales.length == 0
                                                ? 1
                                                : Math.pow(scales[i] / meanScale, Tune.get("apow", 0))));
                };
                StepRule rule = strategy.method == Method.ADAM
                        ? new Momentum(0, Tune.get("avg", 0.03), null)
                        : shots == all
                                ? new LineSearch(strategy.method == Method.LBFGS ? Tune.get("lcap", 5) * cap : cap)
                                : new Momentum(
                                        strategy.momentum.orElse(Tune.get("mom", 0.85)),
                                        Tune.get("avg", 0.03),
                                        scaled && strategy.method == Method.NGD ? null : new LineSearch(cap));
                double before = state[0] + solver.solves();
                int done = (int) state[1];
                Stopping stopping = new Stopping(
                        strategy.solves - 1 - before,
                        last ? Integer.MAX_VALUE : (int) Tune.get("its", 5),
                        0,
                        _ -> false);
                Optimizer.Result result = new Optimizer(descent, rule, stopping)
                        .minimise(
                                problem,
                                velocity,
                                study.bounds(),
                                it -> observer.accept(new Progress(
                                        done + it.iteration(),
                                        cutoff,
                                        it.parameters(),
                                        Math.sqrt(it.loss() / energy),
                                        before + it.solves(),
                                        (System.nanoTime() - began) * 1e-9)));
                velocity = result.last().parameters();
                reason = result.reason();
                state[0] += solver.solves();
                state[1] += result.last().iteration();
            }
        }
        try (WaveSolver solver = new WaveSolver(finalPlan)) {
            double[] residual = new double[all];
            double[] data = new double[all];
            solver.in(velocity).visit(false, (shot, d) -> {
                residual[shot] = 2 * Misfit.L2.measure(d, study.observed().gather(shot), 1, new float[d.length]);
                data[shot] = Floats.energy(study.observed().gather(shot), 0, d.length);
            });
            return new Result(
                    velocity,
                    (int) state[1],
                    state[0] + 1,
                    (System.nanoTime() - began) * 1e-9,
                    reason,
                    Math.sqrt(Vectors.sum(residual, 0, all) / Vectors.sum(data, 0, all)),
                    Vectors.of(all, s -> Math.sqrt(residual[s] / data[s])),
                    plan);
        }
    }

    private double[] scales = {};

    private boolean edge(int node) {
        int depth = study.domain().depth().size();
        return node < depth || node >= study.start().length - depth || node % depth == 0 || node % depth == depth - 1;
    }
}
