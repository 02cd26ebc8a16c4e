package natgrad.seismic.engine;

import java.util.Arrays;
import java.util.List;
import natgrad.kernels.GridShot;
import natgrad.kernels.Lane;
import natgrad.kernels.Segment;
import natgrad.seismic.Survey;

/** Times a plan's own step on its device, in about a second however large the job is. */
public final class StepTime {
    /** A timed run of steps grows until it takes this long, so that starting it counts for little. */
    private static final double RUN_SECONDS = 0.03;

    /** The JVM takes about this long to compile the CPU's kernels. A GPU's are compiled before they first run. */
    private static final double CPU_SECONDS = 1.2;

    private static final double GPU_SECONDS = 0.3;

    private StepTime() {}

    /**
     * About how many seconds one shot's forward sweep takes, with as many side by side as the plan has.
     *
     * @param enough the timing ends as soon as it shows a time below this
     */
    public static double perShot(Plan plan, double[] velocity, double enough) {
        Discretisation discrete = plan.discrete;
        Survey survey = plan.survey();
        ActiveRegionFinder regions = discrete.regions(velocity);
        List<GridShot> batch = Arrays.stream(survey.spreadOut(plan.capacity.batch()))
                .mapToObj(shot -> discrete.place(survey.shots().get(shot), regions))
                .toList();
        int all = discrete.scheme.windows();
        try (WaveSolver solver = new WaveSolver(plan)) {
            solver.use(discrete.medium(velocity));
            solver.propagator.inLanes(plan.capacity.lanes(), lane -> {
                solver.propagator.lane(lane).load(batch);
                solver.propagator.lane(lane).begin(Lane.Kind.FORWARD);
            });
            double left = plan.backend.isGpu() ? GPU_SECONDS : CPU_SECONDS;
            double best = Double.POSITIVE_INFINITY;
            // The first run is the slowest by far, and does not count against the time.
            var _ = seconds(solver, middle(all, 1));
            for (int windows = 1; left > 0 && best >= enough; ) {
                double seconds = seconds(solver, middle(all, windows));
                left -= seconds;
                best = Math.min(best, seconds * all / windows / plan.shotsAtOnce());
                windows = seconds < RUN_SECONDS ? Math.min(all, 2 * windows) : windows;
            }
            return best;
        }
    }

    /** Early and late in a record most cells are skipped. A step takes as long whatever the field holds. */
    private static Segment middle(int all, int windows) {
        return new Segment((all - windows) / 2, (all - windows) / 2 + windows, 0);
    }

    private static double seconds(WaveSolver solver, Segment segment) {
        long began = System.nanoTime();
        solver.propagator.inLanes(
                solver.plan.capacity.lanes(),
                lane -> solver.propagator.lane(lane).advance(Lane.Kind.FORWARD, segment, Batch.NO_STORE));
        return (System.nanoTime() - began) * 1e-9;
    }
}
