package natgrad.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import natgrad.cli.job.Job;
import natgrad.cli.report.Run;
import natgrad.core.optimise.Checkpoints;
import natgrad.kernels.Backend;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.World;
import natgrad.seismic.field.Observations;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.invert.Study;
import natgrad.seismic.synthetic.Score;
import natgrad.seismic.wave.Plan;
import org.jspecify.annotations.Nullable;

/** Runs inversions of one job. The truth gives the observed data and the scores, and goes no further. */
public final class Runner {
    private final Job job;
    private final Backend backend;
    private final Console console;
    private final Observations observed;
    private final Study study;
    private final Plan plan;

    /** Checks the job, which takes no solve. */
    public Runner(Job job, Backend backend, Console console) {
        this.job = job;
        this.backend = backend;
        this.console = console;
        this.observed = Observed.of(job, backend, console);
        this.study = new Study(
                job.domain(),
                observed.survey(),
                observed.gathers(),
                job.bounds().project(job.velocity()),
                job.bounds(),
                World.ranks());
        this.plan = new Inversion(backend, study, Observed.numerics(job), job.strategy()).plan();
    }

    Survey survey() {
        return observed.survey();
    }

    Plan plan() {
        return plan;
    }

    public Run invert(String task, Strategy strategy) {
        return invert(task, strategy, new ArrayList<>(), Checkpoints.NONE);
    }

    /** Inverts by the job's own strategy, from where the saver says. */
    Run invert(Saver saver) {
        List<Run.Row> history = new ArrayList<>(saver.start().history());
        return invert(
                "Inverting",
                job.strategy(),
                history,
                new Checkpoints(saver.start().state(), state -> saver.offer(history, state)));
    }

    /** Does another rank's part of the first rank's {@code invert}. */
    void follow(Strategy strategy) {
        Observed.fetch(observed);
        run(strategy, _ -> {}, Checkpoints.NONE);
    }

    /** All ranks go on from the first one's state. */
    private Inversion.Result run(Strategy strategy, Consumer<Inversion.Progress> observer, Checkpoints checkpoints) {
        return new Inversion(backend, study, Observed.numerics(job), strategy)
                .run(observer, new Checkpoints(study.ranks().from(0, checkpoints.from()), checkpoints.sink()));
    }

    private Run invert(String task, Strategy strategy, List<Run.Row> history, Checkpoints checkpoints) {
        // The inputs are hashed as they are now, not as they may be when the run ends.
        var _ = job.provenance().hashes();
        Observed.fetch(observed);

        try (Progress progress = new Progress(console, task, strategy.solves())) {
            Inversion.Result result = run(
                    strategy,
                    step -> {
                        history.add(new Run.Row(
                                step.iteration(),
                                step.band(),
                                step.solves(),
                                step.seconds(),
                                step.misfit(),
                                score(step.velocity())));
                        progress.reach(step.solves(), String.format(Locale.ROOT, "solves, misfit %.2e", step.misfit()));
                    },
                    checkpoints);
            progress.reach(result.solves(), "solves");
            return new Run(strategy, observed, result, history, score(study.start()), score(result.velocity()));
        }
    }

    private @Nullable Score score(double[] velocity) {
        double[] truth = job.truth();
        return truth == null ? null : Score.of(job.domain(), velocity, truth, job.bounds()::isFixed);
    }
}
