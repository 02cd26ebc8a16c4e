package natgrad.seismic.invert;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import natgrad.core.InputException;
import natgrad.core.NotFiniteException;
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

    // The solves that it takes to begin a band, and to make its first step too.
    private final double leastSolves;
    private final double firstStepSolves;

    private final @Nullable WaveletEstimation estimation;

    /** Checks that the job can run, and reads no data. A lower bound that the grid is too coarse for is raised. */
    public Inversion(Backend backend, Study given, Numerics numerics, Strategy strategy) {
        this.strategy = strategy;
        Plan checked = new Plan(
                backend,
                given.domain(),
                given.survey(),
                given.range(),
                numerics,
                Workload.of(Problem.Need.LOSS, given.survey()).near(given.start()));
        this.study = given.guarded(checked.slowestVelocity());
        this.sampling = Sampling.of(study.survey(), strategy, study.ranks(), checked.shotsToFill());
        this.cacheBytes = CachedGathers.bytes(study.survey(), study.ranks().share(sampling.all()), numerics.limit());
        this.whole = checked.forBand(study.domain(), study.survey(), modelling());
        Plan last = plan();
        // The ranks' plans may differ, and their decisions must not.
        this.leastSolves = Vectors.maxAbs(study.ranks().ofEach(Stage.leastSolves(last, strategy, sampling)));
        this.firstStepSolves = Vectors.maxAbs(study.ranks().ofEach(Stage.firstStepSolves(last, strategy, sampling)));
        this.estimation =
                strategy.estimatesWavelet ? new WaveletEstimation(whole, study.observed(), study.ranks()) : null;
    }

    /** Refuses a budget that would not buy one step. A run does so as it begins, unless it is resumed. */
    public Inversion requireBudget() {
        double toMeasure = 1 + (estimation == null ? 0 : estimation.solves());
        double least = toMeasure + firstStepSolves;
        // A budget with nothing to spare asks only for the start's misfit.
        if (strategy.solves < toMeasure || (strategy.solves > Math.ceil(toMeasure) && strategy.solves < least)) {
            throw new InputException(
                    "A budget of %.3g solves would not buy one step. With %sthe final misfit, it must be at least %.1f solves.",
                    strategy.solves,
                    estimation == null ? "" : "the wavelet's estimate and ",
                    Math.ceil(10 * least) / 10);
        }
        return this;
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
                .near(study.start())
                .reserving(workload().reserved());
    }

    /** The plan of a step in the last band, as wide as whitening can make it. */
    public Plan plan() {
        return whole.forBand(
                study.domain(), Schedule.widest(study, strategy), workload().near(study.start()));
    }

    /** The plan that models the study's own wavelet. */
    public Plan modellingPlan() {
        return whole;
    }

    /** How many shots each step fires, on all ranks together. */
    public int shotsInStep() {
        return sampling.shots();
    }

    public Strategy strategy() {
        return strategy;
    }

    public Result run(Consumer<Progress> observer) {
        return run(observer, Checkpoints.NONE);
    }

    /** The same, saved and perhaps resumed. What a resumed run does again to begin its band is not counted twice. */
    public Result run(Consumer<Progress> observer, Checkpoints checkpoints) {
        if (checkpoints.from().isEmpty()) {
            var _ = requireBudget();
        }
        Course course = new Course(study.start());
        List<double[]> ofStage = checkpoints.from().isEmpty() ? List.of() : Memory.restore(checkpoints.from(), course);
        if (estimation != null && course.wavelets.isEmpty()) {
            course.estimate(estimation);
        }
        Schedule schedule =
                Schedule.of(estimation == null ? study : study.firing(course.wavelets.getFirst()), strategy);
        CountedRandom random = new CountedRandom(strategy.seed, course.draws);
        StopReason reason = StopReason.BUDGET;
        Plan plan = whole;
        for (; course.band < schedule.cutoffs().length; course.band++) {
            boolean last = course.band == schedule.cutoffs().length - 1;
            DoubleSupplier budget = () -> strategy.solves - 1 - course.solves - (last ? 0 : RESERVE * leastSolves);
            // A band that has begun goes on, though other ranks or memory may now make beginning dearer.
            boolean begun = !ofStage.isEmpty();
            if (!begun
                    && estimation != null
                    && course.estimatedAt < course.iterations
                    && budget.getAsDouble() >= firstStepSolves + estimation.solves()) {
                course.estimate(estimation);
            }
            if (!begun && budget.getAsDouble() < firstStepSolves) {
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
            if (result.reason() == StopReason.NOT_FINITE) {
                throw notFinite(stage.band);
            }
            ofStage = List.of();
            course.finishBand(result.last(), random.draws());
            reason = result.reason() == StopReason.CRITERION ? StopReason.LEVELLED_OFF : result.reason();
        }
        return result(course, reason, plan);
    }

    private static NotFiniteException notFinite(Band band) {
        return new NotFiniteException(String.format(
                Locale.ROOT,
                "In the band up to %.3g Hz, the misfit or its gradient is not a finite number. Check the data for huge values.",
                band.cutoff()));
    }

    private Study current(Course course) {
        return estimation == null ? study : study.firing(course.wavelets.getLast());
    }

    private static Progress progress(Course course, Band band, Iterate iterate) {
        // Before the optimiser saves this point, so that a saved run can always go on.
        if (!Double.isFinite(iterate.loss())) {
            throw notFinite(band);
        }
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
