package natgrad.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.core.Axis;
import natgrad.kernels.Backend;
import natgrad.seismic.Domain;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.World;
import natgrad.seismic.engine.Accuracy;
import natgrad.seismic.engine.MemoryUse;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.Method;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "plan",
        description =
                "Check a job and its data, and show the time step, points per wavelength, memory and likely time.")
final class PlanCommand implements Runnable {
    private static final double GIGABYTE = 1e9;

    @Mixin
    private JobOptions jobOptions;

    @Mixin
    private DeviceOption device;

    @Mixin
    private Console console;

    @Option(names = "--migrate", description = "Plan a migration, which is one gradient, instead of an inversion.")
    private boolean migration;

    @Override
    public void run() {
        Job job = jobOptions.read();
        boolean inversion = !migration && (job.data().file() != null || job.truth() != null);
        Backend backend = inversion
                ? device.select(job, job.options(), console)
                : device.select(job, migration ? 2 : 1, World.ranks(), console);
        if (migration) {
            Plan plan = MigrateCommand.plan(job, backend, Observed.of(job, backend, console));
            show(job, plan, plan, 2 + plan.memory().replays());
        } else if (inversion) {
            Runner runner = new Runner(job, backend, console);
            Inversion prepared = runner.prepare(job.options());
            show(job, prepared.modellingPlan(), prepared.plan(), job.options().solves());
            console.result("held out    %,d of the shots, to test the result on", prepared.heldOut().length);
            if (job.densityLaw() != null && job.options().isCalibrating()) {
                console.result("density     constant or Gardner's, whichever explains the data better");
            }
            runner.findings().forEach(finding -> console.result("data        %s", finding));
            double slowest = prepared.modellingPlan().slowestVelocity();
            if (Arrays.stream(job.bounds().lower()).anyMatch(bound -> bound < slowest)) {
                console.result(
                        "bounds      raised to %.0f m/s, since the grid is too coarse for slower waves", slowest);
            }
        } else {
            Plan plan = new Simulation(job, job.velocity(), false, backend, console).plan();
            show(job, plan, plan, 1);
        }
    }

    /** An inversion's steps have a plan of their own, whose band whitening may have widened. */
    private void show(Job job, Plan modelling, Plan plan, double solves) {
        Survey survey = modelling.survey();
        console.result(
                "device      %s (%s)", plan.backend().id(), plan.backend().description());
        showGeometry(job.domain(), survey);
        job.data().components().ifPresent(components -> console.result("components  %s", components));
        double highest = survey.wavelet().highestFrequency();
        console.result(
                "wavelet     %s, up to %.3g Hz",
                job.options().estimatesWavelet() ? "to be estimated" : "given", highest);
        console.result(
                "resolution  %.2f points per wavelength, at order %d",
                plan.pointsPerWavelength(highest), plan.numerics().order());
        console.result(
                "absorbing   layers of %s cells",
                modelling.layers().stream().map(String::valueOf).collect(Collectors.joining(" x ")));
        Accuracy accuracy = modelling.accuracy();
        console.result(
                "accuracy    traces within about %.2g%%%s",
                100 * accuracy.total(),
                accuracy.total() > Console.NOTABLE_ERROR ? ", mostly from " + accuracy.mainCause() : "");
        console.result("time step   %.4g ms, %,d steps", 1e3 * plan.numerics().timeStep(), plan.steps());
        showMemory(plan, !migration && job.options().method() == Method.NGD);
        double seconds = SolveTime.of(plan, job.velocity()) / World.ranks().size();
        console.result(
                "time        about %.2g s a solve%s",
                seconds,
                solves > 1
                        ? String.format(
                                Locale.ROOT, ", and %,.0f s for %,.0f solves", Math.ceil(seconds * solves), solves)
                        : "");
    }

    private void showGeometry(Domain domain, Survey survey) {
        List<Axis> axes = domain.axes();
        String names = Domain.axisNames(axes.size());
        StringJoiner shape = new StringJoiner(" x ");
        StringJoiner extent = new StringJoiner(", ");
        StringJoiner sources = new StringJoiner(", ");
        for (int axis = 0; axis < axes.size(); axis++) {
            int along = axis;
            shape.add(String.format(Locale.ROOT, "%,d", axes.get(axis).size()));
            extent.add(range(
                    names.charAt(axis), axes.get(axis).origin(), axes.get(axis).last()));
            if (axis < axes.size() - 1) {
                var at = survey.allSources().positions().stream()
                        .mapToDouble(point -> point[along])
                        .summaryStatistics();
                sources.add(range(names.charAt(axis), at.getMin(), at.getMax()));
            }
        }
        var offsets = survey.shots().stream()
                .flatMapToDouble(
                        shot -> IntStream.range(0, shot.receivers().size()).mapToDouble(shot::offset))
                .summaryStatistics();
        console.result("grid        %s nodes; %s", shape, extent);
        console.result("shots       %,d, at %s", survey.shots().size(), sources);
        console.result(
                "traces      %,d, at offsets of %,.0f to %,.0f m; %,d samples at %.4g ms",
                offsets.getCount(),
                offsets.getMin(),
                offsets.getMax(),
                survey.time().size(),
                1e3 * survey.time().spacing());
    }

    private static String range(char axis, double from, double to) {
        return String.format(Locale.ROOT, "%s = %,.0f to %,.0f m", axis, from, to);
    }

    private void showMemory(Plan plan, boolean products) {
        MemoryUse memory = plan.memory();
        console.result(
                "memory      about %.3g GB, of a limit of %.3g GB%s",
                memory.peak() / GIGABYTE,
                memory.limit() / GIGABYTE,
                plan.backend().isGpu()
                        ? String.format(Locale.ROOT, "; %.3g GB on each GPU", memory.device() / GIGABYTE)
                        : "");
        if (memory.wavefield() > 0) {
            console.result(
                    "wavefields  %.3g GB a shot, %,d at a time; %s",
                    memory.wavefield() / GIGABYTE, plan.shotsAtOnce(), storage(memory, products));
        }
    }

    /** Only Gram products use a wavefield more than once. */
    private static String storage(MemoryUse memory, boolean products) {
        String form = memory.compressed() ? "compressed to half, and " : "";
        if (memory.replays() > 0) {
            return String.format(
                    Locale.ROOT,
                    "%sreplayed from checkpoints, for %.2f more sweeps in a gradient",
                    form,
                    memory.replays());
        }
        return products && memory.kept() < 1
                ? String.format(
                        Locale.ROOT,
                        "%s%.0f%% kept, with the rest propagated again for each product",
                        form,
                        100 * memory.kept())
                : form + "stored whole";
    }
}
