package natgrad.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import natgrad.cli.job.Job;
import natgrad.cli.report.Findings;
import natgrad.cli.report.Run;
import natgrad.core.optimise.Checkpoints;
import natgrad.kernels.Backend;
import natgrad.seismic.cluster.World;
import natgrad.seismic.data.DataQuality;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.InversionInput;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.synthetic.Score;
import org.jspecify.annotations.Nullable;

/** Runs inversions of one job. The truth gives the observed data and the scores, and goes no further. */
final class Runner {
    private final Job job;
    private final Backend backend;
    private final Console console;
    private final Observed observed;
    private final List<String> findings;
    private final InversionInput study;

    /** Checks the job's data, which takes no solve. */
    Runner(Job job, Backend backend, Console console) {
        this.job = job;
        this.backend = backend;
        this.console = console;
        this.observed = Observed.cached(job, backend, console);
        this.findings = job.data().file() == null
                ? List.of()
                : Findings.inData(
                        observed.traces(),
                        DataQuality.of(observed.survey(), observed.traces().gathers(), World.ranks()));
        this.study = new InversionInput(
                job.domain(),
                observed.survey(),
                observed.traces().gathers(),
                job.velocity(),
                job.bounds(),
                World.ranks(),
                job.densityLaw());
    }

    /** What reading the recorded data showed. */
    List<String> findings() {
        return findings;
    }

    /** Checks that a strategy can run, which takes no solve either. */
    Inversion prepare(InversionOptions options) {
        return prepareToResume(options).requireBudget();
    }

    /** The same for a run that may have begun, when less memory may have made its steps dearer. */
    Inversion prepareToResume(InversionOptions options) {
        return new Inversion(backend, study, observed.numerics(), options);
    }

    /** Every rank takes part, and only the first gets the run. */
    Optional<Run> invert(String task, Inversion inversion) {
        return invert(task, inversion, new ArrayList<>(), List.of(), _ -> {});
    }

    /** The same on the first rank, from where the saver says. */
    Run invert(Inversion inversion, Saver saver) {
        List<Run.Row> history = new ArrayList<>(saver.history());
        return invert("Inverting", inversion, history, saver.state(), state -> saver.offer(history, state))
                .orElseThrow();
    }

    private Optional<Run> invert(
            String task,
            Inversion inversion,
            List<Run.Row> history,
            List<double[]> saved,
            Consumer<List<double[]>> sink) {
        if (!study.ranks().isFirst()) {
            observed.fetch();
            inversion.run(_ -> {}, checkpoints(saved, sink));
            return Optional.empty();
        }
        findings.forEach(finding -> console.note("%s", finding));
        console.noteAccuracy(inversion.modellingPlan());
        if (inversion.shotsInStep() < study.ranks().size()) {
            console.note(
                    "Each step has work for only %d of the %d ranks, because more shots would leave too few steps in the budget. Raise inversion.solves to use more.",
                    inversion.shotsInStep(), study.ranks().size());
        }
        // The inputs are hashed as they are now, not as they may be when the run ends.
        var _ = job.provenance().hashes();
        observed.fetch();
        try (Progress progress = new Progress(console, task, inversion.options().solves())) {
            Inversion.Result result = inversion.run(
                    step -> {
                        job.provenance().requireDataUnchanged();
                        history.add(new Run.Row(
                                step.iteration(),
                                step.band(),
                                step.solves(),
                                step.seconds(),
                                step.misfit(),
                                score(step.velocity())));
                        progress.reach(step.solves(), String.format(Locale.ROOT, "solves, misfit %.2e", step.misfit()));
                    },
                    checkpoints(saved, sink));
            job.provenance().requireDataUnchanged();
            progress.reach(result.solves(), "solves");
            return Optional.of(new Run(
                    inversion.options(),
                    observed.traces(),
                    findings,
                    result,
                    history,
                    score(study.start()),
                    score(result.velocity())));
        }
    }

    /** All ranks go on from the first one's state. They let go of it after a step, or it would double the optimiser's memory. */
    private Checkpoints checkpoints(List<double[]> saved, Consumer<List<double[]>> sink) {
        List<double[]> shared = new ArrayList<>(study.ranks().from(0, saved));
        Collections.fill(saved, new double[0]);
        return new Checkpoints(shared, sink.andThen(_ -> Collections.fill(shared, new double[0])));
    }

    private @Nullable Score score(double[] velocity) {
        double[] truth = job.truth();
        return truth == null ? null : Score.of(job.domain(), velocity, truth, job.bounds()::isFixed);
    }
}
