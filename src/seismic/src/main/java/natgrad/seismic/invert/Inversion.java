package natgrad.seismic.invert;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.optimise.Checkpoints;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.Memory;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.StopReason;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.field.WaveletEstimation;
import natgrad.seismic.wave.Numerics;
import natgrad.seismic.wave.Plan;
import natgrad.seismic.wave.Workload;
import org.jspecify.annotations.Nullable;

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
     * @param wavelets the estimate for each band, or just the survey's own
     * @param plan of the last band
     */
    public record Result(
            double[] velocity,
            int iterations,
            double solves,
            double seconds,
            StopReason reason,
            Fit fit,
            List<Wavelet> wavelets,
            Plan plan) {
        public double misfit() {
            return fit.misfit();
        }
    }

    private final Study study;
    private final Strategy strategy;
    private final Plan whole;
    private final Sampling sampling;
    private final long cacheBytes;
    /** The solves that it takes this rank to begin a band. */
    private final double leastSolves;

    private final @Nullable WaveletEstimation estimation;

    /** Checks that the job can run. It reads no data. */
    public Inversion(Backend backend, Study study, Numerics numerics, Strategy strategy) {
        this.study = study;
        this.strategy = strategy;
        Plan checked = new Plan(
                backend,
                study.domain(),
                study.survey(),
                study.range(),
                numerics,
                Workload.of(Problem.Need.LOSS, study.survey()));
        this.sampling = Sampling.of(study.survey(), strategy, study.ranks(), checked.shotsToFill());
        this.cacheBytes = CachedGathers.bytes(study.survey(), study.ranks().share(sampling.all()), numerics.limit());
        this.whole = checked.forBand(study.domain(), study.survey(), modelling());
        this.leastSolves = Stage.leastSolves(plan(), strategy, sampling);
        this.estimation =
                strategy.estimatesWavelet ? new WaveletEstimation(whole, study.observed(), study.ranks()) : null;
        if (estimation != null && strategy.solves < 1 + estimation.solves()) {
            throw new InputException(
                    "With a wavelet to estimate, the budget must be at least %.3g solves.", 1 + estimation.solves());
        }
    }

    private Workload workload() {
        Problem.Need need = strategy.method == Method.NGD ? Problem.Need.JACOBIAN : Problem.Need.GRADIENT;
        long vectors = (long) Recipe.vectors(strategy, sampling)
                * Double.BYTES
                * study.domain().nodes();
        long drawn = sampling.isEncoded()
                ? Math.min(cacheBytes, study.survey().bytes(study.ranks().share(sampling.shots())))
                : 0;
        return new Workload(need, sampling.share())
                .encoded(sampling.isEncoded())
                .reserving(vectors + cacheBytes + drawn);
    }

    /** The heap keeps its size between the bands, so modelling there gets no more room than a step. */
    private Workload modelling() {
        return new Workload(Problem.Need.LOSS, sampling.share())
                .reserving(workload().reserved());
    }

    /** The plan of a step in the last band, as wide as whitening can make it. */
    public Plan plan() {
        return whole.forBand(
                study.domain(), Schedule.widest(study, strategy), workload().near(study.start()));
    }

    public Strategy strategy() {
        return strategy;
    }

    public Result run(Consumer<Progress> observer) {
        return run(observer, Checkpoints.NONE);
    }

    /** The same, saved and perhaps resumed. What a resumed run does again to begin its band is not counted twice. */
    public Result run(Consumer<Progress> observer, Checkpoints checkpoints) {
        Course course = new Course(study.start());
        List<double[]> ofStage = checkpoints.from().isEmpty() ? List.of() : Memory.restore(checkpoints.from(), course);
        if (estimation != null && course.wavelets.isEmpty()) {
            course.estimate(estimation);
        }
        Schedule schedule =
                Schedule.of(estimation == null ? study : study.firing(course.wavelets.getFirst()), strategy);
        CountedRandom random = new CountedRandom(strategy.seed, course.draws);
        // The ranks' plans may differ, and their decisions must not.
        double least = Vectors.maxAbs(study.ranks().ofEach(leastSolves));
        StopReason reason = StopReason.BUDGET;
        Plan plan = whole;
        for (; course.band < schedule.cutoffs().length; course.band++) {
            boolean last = course.band == schedule.cutoffs().length - 1;
            DoubleSupplier budget = () -> strategy.solves - 1 - course.solves - (last ? 0 : RESERVE * least);
            // A band that has begun goes on, though other ranks or memory may now make beginning dearer.
            boolean begun = !ofStage.isEmpty();
            if (!begun
                    && estimation != null
                    && course.estimatedAt < course.iterations
                    && budget.getAsDouble() >= least + estimation.solves()) {
                course.estimate(estimation);
            }
            if (!begun && budget.getAsDouble() < least) {
                reason = StopReason.BUDGET;
                continue;
            }
            Study current = current(course);
            Stage stage = new Stage(
                    current,
                    strategy,
                    sampling,
                    Band.of(current, schedule.floor(), schedule.cutoffs()[course.band], cacheBytes),
                    last);
            plan = stage.plan(whole, workload());
            Optimizer.Result result = stage.run(
                    plan,
                    course.velocity,
                    budget.getAsDouble(),
                    random,
                    iterate -> observer.accept(progress(course, stage.band, iterate)),
                    new Checkpoints(
                            ofStage,
                            state -> checkpoints
                                    .sink()
                                    .accept(Stream.concat(Memory.of(course).stream(), state.stream())
                                            .toList())));
            ofStage = List.of();
            course.finishBand(result.last(), random.draws());
            reason = result.reason() == StopReason.CRITERION ? StopReason.LEVELLED_OFF : result.reason();
        }
        return result(course, reason, plan);
    }

    private Study current(Course course) {
        return estimation == null ? study : study.firing(course.wavelets.getLast());
    }

    private static Progress progress(Course course, Band band, Iterate iterate) {
        return new Progress(
                course.iterations + iterate.iteration(),
                band.cutoff(),
                iterate.parameters(),
                Math.sqrt(iterate.loss() / band.energy()),
                course.solves + iterate.solves(),
                course.seconds());
    }

    private Result result(Course course, StopReason reason, Plan plan) {
        Survey survey = current(course).survey();
        Plan modelling = estimation == null ? whole : whole.forBand(study.domain(), survey, modelling());
        Fit fit = Fit.of(modelling, study.observed(), course.velocity, study.ranks());
        return new Result(
                course.velocity,
                course.iterations,
                course.solves + 1,
                course.seconds(),
                reason,
                fit,
                estimation == null ? List.of(survey.wavelet()) : course.wavelets,
                plan);
    }
}
