package natgrad.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import natgrad.cli.job.Job;
import natgrad.cli.picture.Picture;
import natgrad.cli.report.ModelPictures;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.calibrate.Calibration;
import natgrad.seismic.calibrate.Calibrator;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.World;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.invert.MiniBatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "migrate",
        description =
                "Migrate a job's data in its velocity model. Writes the image as image.npy, image.sgy and image.png.")
final class MigrateCommand extends JobCommand implements Runnable {
    @Option(
            names = "--residual",
            description = "First subtract the traces that the model itself gives, such as the direct wave.")
    private boolean residual;

    @Override
    public void run() {
        Job job = jobOptions.read();
        Path folder = output.choose(job, List.of("image.npy", "image.sgy"));
        Backend backend = device.select(job, 2, World.ranks(), console);
        Observed observed = Observed.of(job, backend, console);
        Plan plan = plan(job, backend, observed);
        console.noteAccuracy(plan);
        output.writeIn(folder, () -> write(folder, job, observed, plan));
    }

    private void write(Path folder, Job job, Observed observed, Plan planned) {
        Ranks ranks = World.ranks();
        Gathers gathers = observed.traces().gathers();
        Plan plan = planned;
        observed.fetch();
        if (job.options().estimatesWavelet()) {
            Calibration found = new Calibrator(
                            plan.survey(),
                            gathers,
                            ranks,
                            Calibrator.Freedom.WAVELET,
                            new int[0],
                            Vectors.maxAbs(job.velocity()))
                    .in(job.velocity(), List.of(plan));
            gathers = found.corrected();
            plan = plan.forBand(
                    job.domain(), observed.survey().firing(found.wavelet()), workload(job, observed.survey()));
        }
        double[] image = ranks.sum(migrate(plan, job.velocity(), MiniBatch.whole(plan.survey(), gathers, ranks)));
        if (!ranks.isFirst()) {
            return;
        }
        job.provenance().requireDataUnchanged();
        // The Jacobian is with respect to velocity in the job's own unit.
        job.layout()
                .write(
                        folder,
                        "image",
                        job.domain(),
                        Floats.narrow(image, job.layout().unit()));
        Picture.save(folder.resolve("image.png"), console, () -> ModelPictures.image(job, image));
        console.result("The image is in %s; see image.png.", folder);
    }

    static Plan plan(Job job, Backend backend, Observed observed) {
        Survey survey = observed.survey();
        return new Plan(
                backend,
                job.domain(),
                survey,
                VelocityRange.of(job.velocity()),
                observed.numerics(),
                workload(job, survey));
    }

    private static Workload workload(Job job, Survey survey) {
        return new Workload(
                        Problem.Need.GRADIENT,
                        World.ranks().share(survey.shots().size()).length)
                .near(job.velocity());
    }

    private double[] migrate(Plan plan, double[] velocity, MiniBatch own) {
        AtomicInteger done = new AtomicInteger();
        try (WaveSolver solver = new WaveSolver(plan);
                Progress progress =
                        new Progress(console, "Migrating", plan.survey().shots().size())) {
            return solver.in(velocity, own.shots()).migrate(false, (shot, modelled) -> {
                progress.reachShots(done.incrementAndGet());
                float[] data = own.observed().gather(shot);
                return residual ? Floats.of(data.length, i -> data[i] - modelled[i]) : data;
            });
        }
    }
}
