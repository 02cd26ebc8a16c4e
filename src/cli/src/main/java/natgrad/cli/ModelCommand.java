package natgrad.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import natgrad.cli.job.Job;
import natgrad.cli.picture.Picture;
import natgrad.cli.report.FitPictures;
import natgrad.core.InputException;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.World;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "model",
        description = "Simulate a job's traces. Writes data.npy, float32 [shot, receiver, time], and gather.png.")
final class ModelCommand extends JobCommand implements Runnable {
    enum Which {
        VELOCITY,
        TRUTH
    }

    @Option(
            names = "--model",
            paramLabel = "velocity|truth",
            description =
                    "Which of the job's models. By default the truth, if the job has one and --set gives no velocity.")
    private @Nullable Which which;

    @Option(names = "--segy", description = "Write data.sgy too. That is the default where survey.data is SEG-Y or SU.")
    private boolean segy;

    @Override
    public void run() {
        Job job = jobOptions.read();
        boolean truth =
                which == null ? job.truth() != null && !jobOptions.overrides("model.velocity") : which == Which.TRUTH;
        double[] velocity = truth ? job.truth() : job.velocity();
        if (velocity == null) {
            throw new InputException("The job has no model.truth.");
        }
        if (!job.data().waveletGiven()) {
            throw new InputException(
                    "The job has no wavelet. Give survey.wavelet.ricker, or survey.wavelet.file, such as the wavelet.csv that invert writes.");
        }
        Path folder = output.choose(job, List.of("data.npy", "data.sgy"));
        Simulation simulation =
                new Simulation(job, velocity, false, device.select(job, 1, World.ranks(), console), console);
        if (!World.ranks().isFirst()) {
            simulation.run(_ -> {});
            return;
        }
        console.noteAccuracy(simulation.plan());
        output.writeIn(folder, () -> write(folder, job, simulation, truth));
    }

    private void write(Path folder, Job job, Simulation simulation, boolean truth) {
        Survey survey = job.survey();
        int receivers = survey.mostReceivers();
        List<float[]> first = new ArrayList<>();
        try (TraceOutput files = new TraceOutput(folder, job, segy)) {
            simulation.run(gather -> {
                files.accept(gather);
                if (first.isEmpty()) {
                    first.add(gather);
                }
            });
        }
        Picture.save(folder.resolve("gather.png"), console, () -> FitPictures.firstGather(survey, first.getFirst()));
        console.result(
                "Wrote %s from model.%s: %d x %d x %d.",
                folder.resolve("data.npy"),
                truth ? "truth" : "velocity",
                survey.shots().size(),
                receivers,
                survey.time().size());
    }
}
