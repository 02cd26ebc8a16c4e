package natgrad.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import natgrad.cli.job.Job;
import natgrad.cli.job.RecordedData;
import natgrad.core.InputException;
import natgrad.core.Lazy;
import natgrad.kernels.Backend;
import natgrad.seismic.Gathers;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.invert.Study;
import natgrad.seismic.synthetic.Score;
import org.jspecify.annotations.Nullable;

/** Runs inversions of one job. The truth gives the observed data and the scores, and goes no further. */
public final class Runner {
    private final Job job;
    private final Backend backend;
    private final Console console;
    private final Supplier<Gathers> observed;

    /** Checks the job, which takes no solve. */
    public Runner(Job job, Backend backend, Console console) {
        this.job = job;
        this.backend = backend;
        this.console = console;
        Supplier<Gathers> source = source();
        this.observed = new Lazy<>(source);
        var _ = new Inversion(backend, study(shot -> observed.get().gather(shot)), job.numerics(), job.strategy());
    }

    private Supplier<Gathers> source() {
        Path data = job.data();
        double[] truth = job.truth();
        if (data != null) {
            Gathers recorded = RecordedData.read(data, job.survey());
            return () -> recorded;
        }
        if (truth == null) {
            throw new InputException(
                    "There is nothing to invert. Give survey.data, or model.truth to simulate the data from.");
        }
        Simulation simulation = new Simulation(job, truth, backend, console);
        return () -> {
            List<float[]> gathers = new ArrayList<>();
            simulation.run(gathers::add);
            return gathers::get;
        };
    }

    private Study study(Gathers gathers) {
        return new Study(job.domain(), job.survey(), gathers, job.bounds().project(job.velocity()), job.bounds());
    }

    public Run invert(String task, Strategy strategy) {
        Inversion inversion = new Inversion(backend, study(observed.get()), job.numerics(), strategy);
        List<Run.Row> history = new ArrayList<>();
        try (Progress progress = new Progress(console, task, strategy.solves())) {
            Inversion.Result result = inversion.run(step -> {
                history.add(new Run.Row(
                        step.iteration(),
                        step.band(),
                        step.solves(),
                        step.seconds(),
                        step.misfit(),
                        score(step.velocity())));
                progress.reach(step.solves(), String.format(Locale.ROOT, "solves, misfit %.2e", step.misfit()));
            });
            progress.reach(result.solves(), "solves");
            return new Run(strategy, result, history, score(result.velocity()));
        }
    }

    private @Nullable Score score(double[] velocity) {
        double[] truth = job.truth();
        return truth == null ? null : Score.of(job.domain(), velocity, truth, job.bounds()::isFixed);
    }
}
