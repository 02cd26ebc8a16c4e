package natgrad.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import natgrad.cli.job.Job;
import natgrad.core.Axis;
import natgrad.kernels.Backend;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.wave.Plan;
import natgrad.seismic.wave.WaveSolver;
import natgrad.seismic.wave.Wavefields;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "plan",
        description =
                "Check a job and its data, and show the time step, points per wavelength, memory and likely time.")
final class PlanCommand implements Runnable {
    /** Sweeps are repeated for this long, so that the quickest shows compiled code. */
    private static final double TRIAL_SECONDS = 4;

    @Mixin
    private JobOptions jobOptions;

    @Mixin
    private DeviceOption device;

    @Mixin
    private Console console;

    @Override
    public void run() {
        Job job = jobOptions.read();
        Backend backend = device.select(console);
        boolean invertible = job.data().file() != null || job.truth() != null;
        Plan plan = invertible
                ? new Runner(job, backend, console).plan()
                : new Simulation(job, job.velocity(), backend, console).plan();
        Survey survey = plan.survey();
        Axis x = job.domain().axes().getFirst();
        Axis z = job.domain().depth();
        var traces = survey.shots().stream()
                .flatMapToDouble(
                        shot -> IntStream.range(0, shot.receivers().size()).mapToDouble(shot::offset))
                .summaryStatistics();
        var sources = survey.allSources().positions().stream()
                .mapToDouble(at -> at[0])
                .summaryStatistics();
        console.result("device      %s (%s)", backend.id(), backend.description());
        console.result(
                "grid        %,d x %,d nodes; x = %,.0f to %,.0f m, z = %,.0f to %,.0f m",
                x.size(), z.size(), x.origin(), x.last(), z.origin(), z.last());
        console.result(
                "shots       %,d, at x = %,.0f to %,.0f m", survey.shots().size(), sources.getMin(), sources.getMax());
        console.result(
                "traces      %,d, at offsets of %,.0f to %,.0f m; %,d samples at %.4g ms",
                traces.getCount(),
                traces.getMin(),
                traces.getMax(),
                survey.time().size(),
                1e3 * survey.time().spacing());
        console.result(
                "wavelet     %s, up to %.3g Hz",
                job.strategy().estimatesWavelet() ? "to be estimated" : "given",
                survey.wavelet().highestFrequency());
        console.result(
                "resolution  %.2f points per wavelength, at order %d",
                plan.pointsPerWavelength(), plan.numerics().order());
        console.result("time step   %.4g ms, %,d steps", 1e3 * plan.numerics().timeStep(), plan.steps());
        console.result(
                "memory      %.3g GB of %.3g GB, for wavefields", plan.memory().peak() / 1e9, backend.memory() / 1e9);
        double seconds = secondsPerSolve(plan, job.velocity(), invertible);
        console.result(
                "time        about %.2g s a solve%s",
                seconds,
                invertible
                        ? String.format(
                                Locale.ROOT,
                                ", and %,.0f s for %,.0f solves",
                                Math.ceil(seconds * job.strategy().solves()),
                                job.strategy().solves())
                        : "");
    }

    private static double secondsPerSolve(Plan plan, double[] velocity, boolean withAdjoint) {
        Survey survey = plan.survey();
        List<Shot> shots = Arrays.stream(survey.spreadOut(plan.shotsAtOnce()))
                .mapToObj(survey.shots()::get)
                .toList();
        double best = Double.POSITIVE_INFINITY;
        double spent = 0;
        try (WaveSolver solver = new WaveSolver(plan)) {
            for (int trial = 0; trial < 2 || (trial < 50 && spent < TRIAL_SECONDS); trial++) {
                long began = System.nanoTime();
                double before = solver.solves();
                Wavefields fields = solver.in(velocity, shots);
                var _ = withAdjoint ? fields.migrate(false, (_, modelled) -> modelled) : fields.model();
                double seconds = (System.nanoTime() - began) * 1e-9;
                spent += seconds;
                best = Math.min(best, seconds / (solver.solves() - before));
            }
        }
        return best;
    }
}
