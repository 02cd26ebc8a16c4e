package natgrad.cli;

import java.util.Arrays;
import java.util.List;
import natgrad.core.Axis;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.engine.LinearisedModelling;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.WaveSolver;

/** Estimates the seconds that one solve takes, by running a few shots. */
final class SolveTime {
    /** Sweeps are repeated for this long, so that the quickest shows compiled code. */
    private static final double TRIAL_SECONDS = 4;

    /** A trial makes about this many cell updates at most. A longer record is cut short, and the time scaled up. */
    private static final double TRIAL_UPDATES = 1e9;

    private SolveTime() {}

    static double of(Plan plan, double[] velocity) {
        Survey survey = plan.survey();

        double share = TRIAL_UPDATES / plan.cells() / plan.steps();
        if (share >= 1) {
            return timed(plan, velocity, plan.memory().wavefield() > 0);
        }
        Axis brief =
                new Axis(1 + (int) (share * survey.time().size()), survey.time().spacing());
        Plan trial = plan.onEveryCell(new Survey(survey.shots(), survey.wavelet(), brief));
        return timed(trial, velocity, false) * plan.updates() / trial.cells() / trial.steps();
    }

    private static double timed(Plan plan, double[] velocity, boolean withAdjoint) {
        Survey survey = plan.survey();
        List<Shot> shots = Arrays.stream(survey.spreadOut(plan.shotsAtOnce()))
                .mapToObj(survey.shots()::get)
                .toList();
        double best = Double.POSITIVE_INFINITY;
        double spent = 0;
        try (WaveSolver solver = new WaveSolver(plan)) {
            for (int trial = 0; trial < 2 || (trial < 50 && spent < TRIAL_SECONDS); trial++) {
                LinearisedModelling fields = solver.in(velocity, shots);
                long began = System.nanoTime();
                double before = solver.solves();
                var _ = withAdjoint ? fields.migrate(false, (_, modelled) -> modelled) : fields.model();
                double seconds = (System.nanoTime() - began) * 1e-9;
                spent += seconds;
                best = Math.min(best, seconds / (solver.solves() - before));
            }
        }
        return best;
    }
}
