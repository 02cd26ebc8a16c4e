package natgrad.seismic.invert;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import natgrad.core.linear.Vectors;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.StopReason;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.Floats;
import natgrad.seismic.wave.Numerics;
import natgrad.seismic.wave.Plan;
import natgrad.seismic.wave.WaveSolver;
import natgrad.seismic.wave.Workload;

/** Inverts a study band after band, and ends by measuring the misfit over all shots. That last solve is in the budget. */
public final class Inversion {
    /** A low band is left out unless this many times its least cost remains for the whole band. */
    private static final double RESERVE = 4;

    /**
     * The run after some iterations.
     *
     * @param band the cutoff in hertz
     * @param misfit the square root of the step's loss over the band's energy
     */
    public record Progress(
            int iteration, double band, double[] velocity, double misfit, double solves, double seconds) {}

    /**
     * The end of a run.
     *
     * @param misfit ‖modelled − observed‖ / ‖observed‖, unfiltered and over all shots
     * @param plan of the last band
     */
    public record Result(
            double[] velocity,
            int iterations,
            double solves,
            double seconds,
            StopReason reason,
            double misfit,
            double[] misfitByShot,
            Plan plan) {}

    private final Study study;
    private final Strategy strategy;
    private final Plan whole;

    /** Checks that the job can run. It reads no data. */
    public Inversion(Backend backend, Study study, Numerics numerics, Strategy strategy) {
        this.study = study;
        this.strategy = strategy;
        this.whole = new Plan(
                backend,
                study.domain(),
                study.survey(),
                study.range(),
                numerics,
                Workload.of(Problem.Need.LOSS, study.survey()));
        var _ = whole.forBand(
                study.domain(), study.survey(), Stage.workload(strategy, Sampling.of(study.survey(), strategy)));
    }

    public Result run(Consumer<Progress> observer) {
        long began = System.nanoTime();
        DoubleSupplier seconds = () -> (System.nanoTime() - began) * 1e-9;
        Schedule schedule = Schedule.of(study, strategy);
        RandomGenerator random = new SplittableRandom(strategy.seed);
        double[] velocity = study.start();
        double solves = 0;
        int iterations = 0;
        StopReason reason = StopReason.BUDGET;
        Plan plan = whole;
        for (int index = 0; index < schedule.cutoffs().length; index++) {
            boolean last = index == schedule.cutoffs().length - 1;
            Stage stage = new Stage(
                    study, strategy, whole, Band.of(study, schedule.floor(), schedule.cutoffs()[index]), last);
            double budget = strategy.solves - 1 - solves - (last ? 0 : RESERVE * stage.leastSolves());
            if (budget < stage.leastSolves()) {
                reason = StopReason.BUDGET;
                continue;
            }
            double solvesBefore = solves;
            int iterationsBefore = iterations;
            Optimizer.Result result = stage.run(
                    velocity,
                    budget,
                    random,
                    iterate -> observer.accept(new Progress(
                            iterationsBefore + iterate.iteration(),
                            stage.band.cutoff(),
                            iterate.parameters(),
                            Math.sqrt(iterate.loss() / stage.band.energy()),
                            solvesBefore + iterate.solves(),
                            seconds.getAsDouble())));
            velocity = result.last().parameters();
            solves += result.last().solves();
            iterations += result.last().iteration();
            reason = result.reason() == StopReason.CRITERION ? StopReason.LEVELLED_OFF : result.reason();
            plan = stage.plan;
        }
        int shots = study.survey().shots().size();
        double[] residual = new double[shots];
        double[] data = new double[shots];
        try (WaveSolver solver = new WaveSolver(whole)) {
            solver.in(velocity).visit(false, (shot, modelled) -> {
                float[] observed = study.observed().gather(shot);
                residual[shot] = 2
                        * Misfit.L2.measure(
                                modelled, observed, study.survey().time().size(), new float[modelled.length]);
                data[shot] = Floats.energy(observed, 0, observed.length);
            });
            solves += solver.solves();
        }
        double misfit = Math.sqrt(Vectors.sum(residual, 0, shots) / Vectors.sum(data, 0, shots));
        return new Result(
                velocity,
                iterations,
                solves,
                seconds.getAsDouble(),
                reason,
                misfit,
                Vectors.of(shots, shot -> Math.sqrt(residual[shot] / data[shot])),
                plan);
    }
}
