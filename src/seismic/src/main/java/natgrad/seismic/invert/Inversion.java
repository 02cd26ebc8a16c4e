package natgrad.seismic.invert;

import java.util.List;
import java.util.function.Consumer;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.optimise.Checkpoints;
import natgrad.core.optimise.StopReason;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Domain;
import natgrad.seismic.Wavelet;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.calibrate.Calibrator;
import natgrad.seismic.calibrate.Fit;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.Workload;

/** A checked and planned inversion, ready to {@link #run}. */
public final class Inversion {
    /** A budget of up to this many solves asks only for the start's calibration and misfit. */
    private static final double MEASURING = 2;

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
     * @param velocity the model that predicts the held-out shots best, which may be the start
     * @param before the calibration in the starting model
     * @param after the calibration in the result
     * @param wavelets of every calibration, in order
     * @param heldOut the indexes of the shots that were kept out of the fit
     * @param illumination how well the last band sees each node, as a share of the best. Empty if it was not measured.
     * @param plan of the last band
     */
    public record Result(
            double[] velocity,
            int iterations,
            double solves,
            double seconds,
            StopReason reason,
            Calibration before,
            Calibration after,
            List<Wavelet> wavelets,
            int[] heldOut,
            double[] illumination,
            Verdict verdict,
            Plan plan) {
        /** Nodes with at least this illumination count as constrained. */
        public static final double CONSTRAINED = 1e-3;

        public Fit fit() {
            return after.fit();
        }

        public double misfit() {
            return fit().misfit();
        }
    }

    final InversionInput input;
    final Sampling sampling;
    final long cacheBytes;

    // The solves that it takes to begin a stage, and to make its first step too.
    final double leastSolves;
    final double firstStepSolves;

    private final InversionOptions options;
    private final Plan whole;
    private final Calibrator calibrator;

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
        Calibrator.Freedom freedom = options.estimatesWavelet
                ? Calibrator.Freedom.WAVELET
                : options.calibrating ? Calibrator.Freedom.AS_NEEDED : Calibrator.Freedom.NOTHING;
        this.calibrator = new Calibrator(
                input.survey(),
                input.observed(),
                input.ranks(),
                freedom,
                sampling.heldOut(),
                input.range().fastest());
        this.whole = checked.forBand(input.domain(), input.survey(), modelling());
        Plan last = plan();
        // The ranks' plans may differ, and their decisions must not.
        this.leastSolves = Vectors.maxAbs(input.ranks().ofEach(Stage.leastSolves(last, options, sampling)));
        this.firstStepSolves = Vectors.maxAbs(input.ranks().ofEach(Stage.firstStepSolves(last, options, sampling)));
    }

    /** Refuses a budget that would not buy one step. A run does so as it begins, unless it is resumed. */
    public Inversion requireBudget() {
        double least = startSolves() + firstStepSolves + 1;
        if (options.solves > MEASURING && options.solves < least) {
            throw new InputException(
                    "A budget of %.3g solves would not buy one step. With the misfits of the start and the result, it must be at least %.1f solves.",
                    options.solves, Math.ceil(10 * least) / 10);
        }
        return this;
    }

    private boolean choosesDensity() {
        return input.densityLaw() != null && options.calibrating && options.solves >= MEASURING;
    }

    /** What the start's calibration takes from the budget. If it only measures, for the verdict, that is nothing. */
    double startSolves() {
        boolean steers = options.calibrating || options.estimatesWavelet || options.whitening;
        return steers ? 1 + (choosesDensity() ? calibrator.pilotSolves() : 0) : 0;
    }

    Calibration calibrateStart() {
        return calibrator.in(
                input.start(),
                choosesDensity() ? List.of(whole, modelling(input.withLaw(input.start()))) : List.of(whole));
    }

    /** Calibrates in a later model, with the density or the law that the start's calibration chose. */
    Calibration calibrate(double[] velocity, Calibration start) {
        boolean lawful = !start.domain().equals(input.domain());
        return calibrator.in(velocity, List.of(lawful ? modelling(input.withLaw(velocity)) : whole));
    }

    Workload workload() {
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

    /** The heap keeps its size between the stages, so modelling there gets no more room than a step. */
    private Workload modelling() {
        return new Workload(Problem.Need.LOSS, sampling.share())
                .near(input.start())
                .reserving(workload().reserved() + calibrator.bytes());
    }

    private Plan modelling(Domain domain) {
        return whole.forBand(domain, input.survey(), modelling());
    }

    /** The plan of a step in the last band, as wide as whitening can make it. */
    public Plan plan() {
        return whole.forBand(
                choosesDensity() ? input.withLaw(input.start()) : input.domain(),
                Schedule.widest(input, options),
                workload().near(input.start()));
    }

    /** The plan that models the survey's own wavelet. */
    public Plan modellingPlan() {
        return whole;
    }

    /** How many shots each step fires, on all ranks together. */
    public int shotsInStep() {
        return sampling.shots();
    }

    /** The indexes of the shots that are kept out of the fit. */
    public int[] heldOut() {
        return sampling.heldOut().clone();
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
        return new InversionRun(this, observer, checkpoints).run();
    }
}
