package natgrad.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import natgrad.cli.job.Job;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.synthetic.AddedNoise;
import natgrad.seismic.wave.Plan;
import natgrad.seismic.wave.VelocityRange;
import natgrad.seismic.wave.WaveSolver;
import natgrad.seismic.wave.Workload;

/** A job's traces in one model, with the job's noise. Making it checks the job; running it does the work. */
final class Simulation {
    /** Beyond this error in velocity, a wave is a quarter cycle off after 50 wavelengths. */
    private static final double NOTABLE_DISPERSION = 0.005;

    private final Job job;
    private final double[] velocity;
    private final Console console;
    private final Plan plan;

    Simulation(Job job, double[] velocity, Backend backend, Console console) {
        this.job = job;
        this.velocity = velocity;
        this.console = console;
        this.plan = new Plan(
                backend,
                job.domain(),
                job.survey(),
                VelocityRange.of(velocity),
                job.numerics(),
                Workload.of(Problem.Need.LOSS, job.survey()));
        if (plan.dispersion() > NOTABLE_DISPERSION) {
            console.note(
                    "At order %d on this grid, the slowest waves travel %.1f%% off their speed.",
                    job.numerics().order(), 100 * plan.dispersion());
        }
    }

    Plan plan() {
        return plan;
    }

    /** Hands on each shot's gather in turn. Noise needs them all first, for its level. */
    void run(Consumer<float[]> consumer) {
        AddedNoise noise = job.data().noise();
        List<float[]> clean = new ArrayList<>();
        AtomicInteger done = new AtomicInteger();
        try (WaveSolver solver = new WaveSolver(plan);
                Progress progress =
                        new Progress(console, "Modelling", job.survey().shots().size())) {
            solver.in(velocity)
                    .model((noise == null ? consumer : (Consumer<float[]>) clean::add)
                            .andThen(_ -> progress.reach(done.incrementAndGet(), "shots")));
        }
        if (noise != null) {
            noise.addTo(job.survey(), clean);
            clean.forEach(consumer);
        }
    }
}
