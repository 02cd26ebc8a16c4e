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
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.StateSerialiser;
import natgrad.core.optimise.StopReason;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;
import natgrad.seismic.data.WaveletEstimation;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.Workload;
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

    private final InversionInput input;
    private final InversionOptions options;
    private final Plan whole;
    private final Sampling sampling;
    private final long cacheBytes;

    // The solves that it takes to begin a band, and to make its first step too.
    private final double leastSolves;
    private final double firstStepSolves;

    private final @Nullable WaveletEstimation estimation;

    /** Checks that the job can run, and reads no data. A lower bound that the grid is too coarse for is raised. */
    public Inversion(Backend backend, InversionInput given, Numerics numerics, InversionOptions options) {
        this.options = options;
        Plan checked = new Plan(
                backend,
                given.domain(),
                given.survey(),
                given.range(),
                numerics,
                Workload.of(Problem.Need.LOSS, given.survey()).near(given.start()));
        this.input = given.guarded(checked.slowestVelocity());
        this.sampling = Sampling.of(input.survey(), options, input.ranks(), checked.shotsToFill());
        this.cacheBytes = CachedGathers.bytes(input.survey(), input.ranks().share(sampling.all()), numerics.limit());
        this.whole = checked.forBand(input.domain(), input.survey(), modelling());
        Plan last = plan();
        // The ranks' plans may differ, and their decisions must not.
        this.leastSolves = Vectors.maxAbs(input.ranks().ofEach(Stage.leastSolves(last, options, sampling)));
        this.firstStepSolves = Vectors.maxAbs(input.ranks().ofEach(Stage.firstStepSolves(last, options, sampling)));
        this.estimation =
                options.estimatesWavelet ? new WaveletEstimation(whole, input.observed(), input.ranks()) : null;
    }

    /** Refuses a budget that would not buy one step. A run does so as it begins, unless it is resumed. */
    public Inversion requireBudget() {
        double toMeasure = 1 + (estimation == null ? 0 : estimation.solves());
        double least = toMeasure + firstStepSolves;
        // A budget with nothing to spare asks only for the start's misfit.
        if (options.solves < toMeasure || (options.solves > Math.ceil(toMeasure) && options.solves < least)) {
            throw new InputException(
                    "A budget of %.3g solves would not buy one step. With %sthe final misfit, it must be at least %.1f solves.",
                    options.solves,
                    estimation == null ? "" : "the wavelet's estimate and ",
                    Math.ceil(10 * least) / 10);
        }
        return this;
    }

    private Workload workload() {
        Problem.Need need = options.method == Method.NGD ? Problem.Need.JACOBIAN : Problem.Need.GRADIENT;
        long vectors = (long) OptimiserFactory.vectors(options, sampling)
                * Double.BYTES
                * input.domain().nodes();
        long drawn = sampling.isEncoded()
                ? Math.min(cacheBytes, input.survey().bytes(input.ranks().share(sampling.shots())))
                : 0;
        return new Workload(need, sampling.share())
                .encoded(sampling.isEncoded())
                .reserving(vectors + cacheBytes + drawn);
    }

    /** The heap keeps its size between the bands, so modelling there gets no more room than a step. */
    private Workload modelling() {
        return new Workload(Problem.Need.LOSS, sampling.share())
                .near(input.start())
                .reserving(workload().reserved());
    }

    /** The plan of a step in the last band, as wide as whitening can make it. */
    public Plan plan() {
        return whole.forBand(
                input.domain(), Schedule.widest(input, options), workload().near(input.start()));
    }

    /** The plan that models the study's own wavelet. */
    public Plan modellingPlan() {
        return whole;
    }

    /** How many shots each step fires, on all ranks together. */
    public int shotsInStep() {
        return sampling.shots();
    }

    public InversionOptions options() {
        return options;
    }

    public Result run(Consumer<Progress> observer) {
        return run(observer, Checkpoints.NONE);
    }

    /** The same, saved and perhaps resumed. What a resumed run does again to begin its band is not counted twice. */
    public Result run(Consumer<Progress> observer, Checkpoints checkpoints) {
        if (checkpoints.from().isEmpty()) {
            var _ = requireBudget();
        }
        InversionState state = new InversionState(input.start());
        List<double[]> ofStage =
                checkpoints.from().isEmpty() ? List.of() : StateSerialiser.restore(checkpoints.from(), state);
        if (estimation != null && state.wavelets.isEmpty()) {
            state.estimate(estimation);
        }
        Schedule schedule = Schedule.of(estimation == null ? input : input.firing(state.wavelets.getFirst()), options);
        CountedRandom random = new CountedRandom(options.seed, state.draws);
        StopReason reason = StopReason.BUDGET;
        Plan plan = whole;
        for (; state.band < schedule.cutoffs().length; state.band++) {
            boolean last = state.band == schedule.cutoffs().length - 1;
            DoubleSupplier budget = () -> options.solves - 1 - state.solves - (last ? 0 : RESERVE * leastSolves);
            // A band that has begun goes on, though other ranks or memory may now make beginning dearer.
            boolean begun = !ofStage.isEmpty();
            if (!begun
                    && estimation != null
                    && state.estimatedAt < state.iterations
                    && budget.getAsDouble() >= firstStepSolves + estimation.solves()) {
                state.estimate(estimation);
            }
            if (!begun && budget.getAsDouble() < firstStepSolves) {
                reason = StopReason.BUDGET;
                continue;
            }
            InversionInput current = current(state);
            Stage stage = new Stage(
                    current,
                    options,
                    sampling,
                    Band.of(current, schedule.floor(), schedule.cutoffs()[state.band], cacheBytes),
                    last);
            plan = stage.plan(whole, workload());
            Optimizer.Result result = stage.run(
                    plan,
                    state.velocity,
                    budget.getAsDouble(),
                    random,
                    iterate -> observer.accept(progress(state, stage.band, iterate)),
                    new Checkpoints(
                            ofStage,
                            saved -> checkpoints
                                    .sink()
                                    .accept(Stream.concat(StateSerialiser.of(state).stream(), saved.stream())
                                            .toList())));
            if (result.reason() == StopReason.NOT_FINITE) {
                throw notFinite(stage.band);
            }
            ofStage = List.of();
            state.finishBand(result.last(), random.draws());
            reason = result.reason() == StopReason.CRITERION ? StopReason.LEVELLED_OFF : result.reason();
        }
        return result(state, reason, plan);
    }

    private static NotFiniteException notFinite(Band band) {
        return new NotFiniteException(String.format(
                Locale.ROOT,
                "In the band up to %.3g Hz, the misfit or its gradient is not a finite number. Check the data for huge values.",
                band.cutoff()));
    }

    private InversionInput current(InversionState state) {
        return estimation == null ? input : input.firing(state.wavelets.getLast());
    }

    private static Progress progress(InversionState state, Band band, Iterate iterate) {
        // Before the optimiser saves this point, so that a saved run can always go on.
        if (!Double.isFinite(iterate.loss())) {
            throw notFinite(band);
        }
        return new Progress(
                state.iterations + iterate.iteration(),
                band.cutoff(),
                iterate.parameters(),
                Math.sqrt(iterate.loss() / band.energy()),
                state.solves + iterate.solves(),
                state.seconds());
    }

    private Result result(InversionState state, StopReason reason, Plan plan) {
        Survey survey = current(state).survey();
        Plan modelling = estimation == null ? whole : whole.forBand(input.domain(), survey, modelling());
        Fit fit = Fit.of(modelling, input.observed(), state.velocity, input.ranks());
        return new Result(
                state.velocity,
                state.iterations,
                state.solves + 1,
                state.seconds(),
                reason,
                fit,
                estimation == null ? List.of(survey.wavelet()) : state.wavelets,
                plan);
    }
}
