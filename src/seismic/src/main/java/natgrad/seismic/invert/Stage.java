package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import natgrad.core.optimise.Checkpoints;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.Plateaus;
import natgrad.core.optimise.Preconditioner;
import natgrad.core.optimise.Stopping;
import natgrad.core.problem.Problem;
import natgrad.seismic.calibrate.Fit;
import natgrad.seismic.cluster.SummedCounts;
import natgrad.seismic.cluster.SummedProblem;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.misfit.MisfitKind;

/** The optimisation of one band. */
final class Stage {
    /** A low band gets this share of the budget, up to this many solves, but at least this many iterations. */
    private static final double LOW_BAND_SHARE = 0.05;

    private static final double LOW_BAND_SOLVES = 4;
    private static final int LOW_BAND_ITERATIONS = 6;
    private static final int LOW_BAND_WHOLE_ITERATIONS = 4;

    /** The run ends at this plateau, by when a random method has halved its steps at each earlier one. */
    private static final int LAST_PLATEAU = 4;

    /** A misfit below this share of the noise's can only come from fitting the noise. */
    private static final double OVERFITTED = 0.8;

    final Band band;

    /** As {@link #run} measured it, or empty. */
    double[] illumination = {};

    private final InversionInput input;
    private final InversionOptions options;
    private final Sampling sampling;
    private final BandGrid grid;
    private final boolean last;
    private final Fit.Prediction heldOut;

    Stage(
            InversionInput input,
            InversionOptions options,
            Sampling sampling,
            Band band,
            boolean last,
            Fit.Prediction heldOut) {
        this.heldOut = heldOut;
        this.input = input;
        this.options = options;
        this.band = band;
        this.last = last;
        this.sampling = sampling;
        this.grid = last ? BandGrid.whole(input.domain()) : BandGrid.forBand(input, band);
    }

    /** The plan for this band and its grid. It goes by the study's start, so a resumed run comes to the same one. */
    Plan plan(Plan whole, Workload workload) {
        return whole.forBand(grid.domain(), band.survey(), workload.near(grid.model(input.start())));
    }

    /** The solves that it takes to begin: the illumination, and the first misfit and gradient. */
    static double leastSolves(Plan plan, InversionOptions options, Sampling sampling) {
        int probes = options.illumination ? Illumination.probes(plan.survey()).shots() : 0;
        return (2 + plan.memory().replays()) * (probes + sampling.shots()) / sampling.all();
    }

    /** The same up to the end of the first step. A band with less to spend could change nothing. */
    static double firstStepSolves(Plan plan, InversionOptions options, Sampling sampling) {
        Problem.Prices prices = plan.prices(sampling.share());
        double step = prices.loss() + (options.method == Method.NGD ? prices.gramProduct() : prices.gradient());
        double recomputed = prices.gradient() - 1 - plan.memory().replays();
        return leastSolves(plan, options, sampling) + (recomputed + step) * sampling.shots() / sampling.all();
    }

    /**
     * The result's solves, and those that the observer sees, are all that this stage has spent. To resume, give the
     * velocity and the generator as they were when the stage began.
     */
    Optimizer.Result run(
            Plan plan,
            double[] velocity,
            double budget,
            RandomGenerator random,
            Consumer<Iterate> observer,
            Checkpoints checkpoints) {
        try (WaveSolver solver = new WaveSolver(plan)) {
            Preconditioner scales = Preconditioner.none(velocity.length);
            if (options.illumination && options.method != Method.ADAM) {
                illumination = Illumination.measure(input, band, grid, solver, velocity, random);
                scales = Illumination.preconditioner(
                        input, band, illumination, last, last && !Arrays.equals(velocity, input.start()));
            }
            Problem waves = new SummedProblem(
                    new WaveProblem(solver, sampling.miniBatches(band, random), band.misfit(options.misfit)),
                    input.ranks());
            Problem problem = Penalties.addTo(
                    grid.coarse() ? waves.through(grid.map()) : waves, input, band, options, heldOut, illumination);
            OptimiserFactory factory = new OptimiserFactory(options, sampling, input.typicalVelocity());
            double spent = waves.solves();
            UnaryOperator<Iterate> inFull =
                    it -> new Iterate(it.iteration(), it.parameters(), it.loss(), spent + it.solves(), it.seconds());
            Plateaus plateaus = plateaus();
            Predicate<Iterate> done = last ? fitted(plateaus) : warmedUp();
            Optimizer.Result result = new Optimizer(
                            factory.descent(scales),
                            factory.stepRule(plateaus::count),
                            new Stopping(budget - spent, Integer.MAX_VALUE, 0, iterate -> {
                                plateaus.add(iterate.loss());
                                return done.test(iterate);
                            }))
                    .minimise(
                            problem,
                            velocity,
                            input.bounds(),
                            iterate -> observer.accept(inFull.apply(iterate)),
                            checkpoints,
                            plateaus,
                            new SummedCounts(solver, input.ranks()));
            return new Optimizer.Result(inFull.apply(result.last()), result.reason());
        }
    }

    /** With no noise to average away, one halving of the steps is enough, and the model improves to the end. */
    private Plateaus plateaus() {
        return new Plateaus(sampling.window(), band.isClean() ? 1 : LAST_PLATEAU);
    }

    private Predicate<Iterate> warmedUp() {
        int iterations = sampling.isRandom() ? LOW_BAND_ITERATIONS : LOW_BAND_WHOLE_ITERATIONS;
        double solves = Math.min(LOW_BAND_SOLVES, LOW_BAND_SHARE * options.solves);
        return iterate -> iterate.iteration() >= iterations && iterate.solves() >= solves;
    }

    private Predicate<Iterate> fitted(Plateaus plateaus) {
        // One subset's misfit says too little about the whole survey's.
        double noise = options.misfit == MisfitKind.L2 && !sampling.isSubset() ? band.noiseMisfit() : 0;
        return iterate ->
                plateaus.count() >= (sampling.isRandom() ? LAST_PLATEAU : 1) || iterate.loss() < OVERFITTED * noise;
    }
}
