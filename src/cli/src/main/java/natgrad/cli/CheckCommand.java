package natgrad.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.core.problem.Problem;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.DerivativeReport;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description =
                "Run dot and Taylor tests on a job's first, middle and last shots. Exits with 0 only if they pass.")
final class CheckCommand implements Callable<Integer> {
    /** Of the model's size: two perturbations, the model that they give, and another evaluation. As many hold traces. */
    private static final int VECTORS = 6;

    /** About how many times the tests sweep a shot. */
    private static final double SWEEPS = 50;

    @Mixin
    private JobOptions jobOptions;

    @Mixin
    private DeviceOption device;

    @Mixin
    private Console console;

    @Override
    public Integer call() {
        Job job = jobOptions.read();
        Survey survey = job.data().edited(job.survey());
        List<Shot> all = survey.shots();
        List<Shot> shots = IntStream.of(0, all.size() / 2, all.size() - 1)
                .distinct()
                .mapToObj(all::get)
                .toList();
        VelocityRange range = VelocityRange.of(job.velocity());
        long samples = shots.stream().mapToLong(survey::gatherSize).sum();
        Plan plan = new Plan(
                device.select(job, SWEEPS / job.survey().shots().size(), Ranks.ALONE, console),
                job.domain(),
                survey,
                range.upTo(range.fastest() * (1 + DerivativeReport.PERTURBATION)),
                job.numerics(),
                new Workload(Problem.Need.JACOBIAN, shots.size())
                        .near(job.velocity())
                        .reserving(VECTORS * Double.BYTES * (job.domain().nodes() + samples)));
        try (WaveSolver solver = new WaveSolver(plan)) {
            List<DerivativeReport.Line> lines = DerivativeReport.of(
                    solver,
                    job.velocity(),
                    shots,
                    new SplittableRandom(job.options().seed()));
            for (DerivativeReport.Line line : lines) {
                String figures = Arrays.stream(line.figures())
                        .mapToObj(figure -> String.format(Locale.ROOT, "%.3g", figure))
                        .collect(Collectors.joining(" "));
                console.result("%-26s %-18s %s", line.name(), figures, line.passed() ? "passed" : "FAILED");
            }
            return lines.stream().allMatch(DerivativeReport.Line::passed) ? 0 : 1;
        }
    }
}
