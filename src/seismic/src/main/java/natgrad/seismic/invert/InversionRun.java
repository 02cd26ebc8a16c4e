package natgrad.seismic.invert;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import natgrad.core.NotFiniteException;
import natgrad.core.optimise.Checkpoints;
import natgrad.core.optimise.Iterate;
import natgrad.core.optimise.Optimizer;
import natgrad.core.optimise.StateSerialiser;
import natgrad.core.optimise.StopReason;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.engine.Plan;

/**
 * One run of an {@link Inversion}: a stage for each low band, then ever longer stages on the whole band. Between stages
 * the survey is calibrated again in the current model, which also tests that model on the held-out shots.
 */
final class InversionRun {
    /** A low band is left out unless this many times its least cost remains for the whole band. */
    private static final double RESERVE = 4;

    /** A calibration costs one solve, and is made only if this many have been spent since the last. */
    private static final double BETWEEN_CALIBRATIONS = 4;

    /** A stage on the whole band spends this many times the solves of all before it. */
    private static final double GROWTH = 0.8;

    /** With fewer solves than this, a poor fit says nothing about the physics. */
    private static final double FAIR_BUDGET = 20;

    private final Inversion inversion;
    private final InversionInput input;
    private final InversionOptions options;
    private final Consumer<Inversion.Progress> observer;
    private final Checkpoints checkpoints;
    private final InversionState state;
    private final CountedRandom random;
    private final Calibration first;
    private final Schedule schedule;
    private Calibration current;
    private Calibration best;

    /** The saved state of the stage that was interrupted, until that stage has gone on. */
    private List<double[]> ofStage;

    private Plan plan;
    private double[] illumination = {};

    /** A resumed run repeats its calibrations, which depend on nothing but their models. They are not counted twice. */
    InversionRun(Inversion inversion, Consumer<Inversion.Progress> observer, Checkpoints checkpoints) {
        this.inversion = inversion;
        this.input = inversion.input;
        this.options = inversion.options();
        this.observer = observer;
        this.checkpoints = checkpoints;
        this.plan = inversion.modellingPlan();
        this.state = new InversionState(input.start());
        boolean resumed = !checkpoints.from().isEmpty();
        this.ofStage = resumed ? StateSerialiser.restore(checkpoints.from(), state) : List.of();
        this.random = new CountedRandom(options.seed, state.draws);
        this.first = inversion.calibrateStart();
        this.schedule = Schedule.of(input, options, first);
        this.current =
                Arrays.equals(state.calibrated, input.start()) ? first : inversion.calibrate(state.calibrated, first);
        this.best = Arrays.equals(state.best, input.start())
                ? first
                : Arrays.equals(state.best, state.calibrated) ? current : inversion.calibrate(state.best, first);
        if (!resumed) {
            state.solves = inversion.startSolves();
            state.calibratedAfter = state.solves;
        }
        if (state.wavelets.isEmpty()) {
            state.add(first.wavelet());
        }
        if (!isBetter(best, first)) {
            best = first;
            state.best = input.start();
        }
    }

    Inversion.Result run() {
        for (; ; state.stage++) {
            boolean whole = schedule.isLast(state.stage);
            // A stage that has begun goes on, though other ranks or memory may now make beginning dearer.
            if (ofStage.isEmpty()) {
                boolean due = options.calibrating && state.solves - state.calibratedAfter >= BETWEEN_CALIBRATIONS;
                if (due && budget() >= 1 + inversion.firstStepSolves) {
                    calibrate();
                    // A low band's model is only a step on the way, and no candidate for the result.
                    if (state.stage > 0 && schedule.isLast(state.stage - 1) && !keepIfBest()) {
                        return result(StopReason.OVERFITTING);
                    }
                }
                if (budget() < inversion.firstStepSolves) {
                    if (whole) {
                        return result(StopReason.BUDGET);
                    }
                    continue;
                }
            }
            double length = GROWTH * state.solves + RESERVE * inversion.firstStepSolves;
            boolean isFinal = !options.calibrating || budget() < 2 * length;
            StopReason reason = runStage(whole, isFinal ? budget() : length);
            if (whole && (isFinal || reason != StopReason.BUDGET)) {
                return result(reason == StopReason.CRITERION ? StopReason.LEVELLED_OFF : reason);
            }
        }
    }

    /** What the current stage may spend. The final calibration's solve is kept back. */
    private double budget() {
        return options.solves - 1 - state.solves - (schedule.isLast(state.stage) ? 0 : RESERVE * inversion.leastSolves);
    }

    private void calibrate() {
        current = inversion.calibrate(state.velocity, first);
        state.calibrated = state.velocity;
        state.solves += 1;
        state.calibratedAfter = state.solves;
        state.add(current.wavelet());
    }

    /** Returns whether the latest calibration's model predicts better than any before it. */
    private boolean keepIfBest() {
        boolean improved = isBetter(current, best);
        if (improved || !options.calibrating) {
            best = current;
            state.best = state.calibrated;
        }
        return improved;
    }

    private static boolean isBetter(Calibration one, Calibration other) {
        return one.fit().heldOut().misfit() < other.fit().heldOut().misfit();
    }

    private StopReason runStage(boolean whole, double solves) {
        InversionInput calibrated = input.calibrated(current);
        Band band = Band.of(
                calibrated,
                schedule.filter(
                        state.stage,
                        current.spectra().residual(),
                        input.survey().time()),
                schedule.cutoff(state.stage),
                inversion.cacheBytes);
        Stage stage = new Stage(
                calibrated,
                options,
                inversion.sampling,
                band,
                whole,
                current.fit().heldOut());
        plan = stage.plan(inversion.modellingPlan(), inversion.workload());
        Optimizer.Result result = stage.run(
                plan,
                state.velocity,
                whole ? solves : budget(),
                random,
                iterate -> observer.accept(progress(band, iterate)),
                new Checkpoints(ofStage, this::save));
        if (result.reason() == StopReason.NOT_FINITE) {
            throw notFinite(band);
        }
        ofStage = List.of();
        illumination = stage.illumination;
        state.finishStage(result.last(), random.draws());
        return result.reason();
    }

    private void save(List<double[]> ofOptimiser) {
        checkpoints
                .sink()
                .accept(Stream.concat(StateSerialiser.of(state).stream(), ofOptimiser.stream())
                        .toList());
    }

    private static NotFiniteException notFinite(Band band) {
        return new NotFiniteException(String.format(
                Locale.ROOT,
                "In the band up to %.3g Hz, the misfit or its gradient is not a finite number. Check the data for huge values.",
                band.cutoff()));
    }

    private Inversion.Progress progress(Band band, Iterate iterate) {
        // Before the optimiser saves this point, so that a saved run can always go on.
        if (!Double.isFinite(iterate.loss())) {
            throw notFinite(band);
        }
        return new Inversion.Progress(
                state.iterations + iterate.iteration(),
                band.cutoff(),
                iterate.parameters(),
                Math.sqrt(iterate.loss() / band.energy()),
                state.solves + iterate.solves(),
                state.seconds());
    }

    private Inversion.Result result(StopReason reason) {
        Calibration earlier = current;
        if (!Arrays.equals(state.velocity, state.calibrated)) {
            calibrate();
        }
        var _ = keepIfBest();
        return new Inversion.Result(
                state.best,
                state.iterations,
                Math.max(1, state.solves),
                state.seconds(),
                reason,
                first,
                best,
                state.wavelets,
                inversion.heldOut(),
                illumination,
                Verdict.of(
                        state.iterations == 0 || options.solves < FAIR_BUDGET
                                ? Double.POSITIVE_INFINITY
                                : earlier.fit().heldOut().misfit(),
                        best.fit().heldOut(),
                        inversion.heldOut().length > 0,
                        state.iterations > 0 && Arrays.equals(state.best, input.start())),
                plan);
    }
}
