package natgrad.cli;

import java.util.Locale;
import natgrad.cli.job.Job;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.kernels.DeviceException;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.StepTime;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.invert.InversionOptions;
import org.jspecify.annotations.Nullable;

/**
 * Decides between the CPU and a GPU by timing a job's step on each. All ranks come to the same choice.
 *
 * @param solves how many times the command sweeps all of the survey's shots
 * @param options of an inversion, whose steps may fire too few shots to fill a GPU
 */
record DeviceRace(Job job, double solves, @Nullable InversionOptions options, Ranks ranks) {
    /** About the least that a GPU takes to compile its kernels and to pass its check against the CPU. */
    private static final double GPU_START_SECONDS = 4;

    /** The device that should finish first, and why. */
    record Winner(Backend backend, String reason) {}

    /** The seconds that the job's sweeps take on the slowest rank, and what went wrong on this one, if anything. */
    private record Lap(double seconds, String failure) {}

    Winner run(Backend cpu, Backend gpu) {
        Lap onCpu = time(cpu, GPU_START_SECONDS);
        if (onCpu.seconds < GPU_START_SECONDS) {
            return new Winner(cpu, "The CPU finishes this job in less time than the GPU takes to start.");
        }
        Lap onGpu = time(gpu, 0);
        if (Double.isInfinite(onGpu.seconds)) {
            return new Winner(cpu, "The GPU is not used. " + onGpu.failure);
        }
        if (Double.isInfinite(onCpu.seconds)) {
            return new Winner(gpu, "The CPU is not used. " + onCpu.failure);
        }
        return new Winner(
                onGpu.seconds < onCpu.seconds ? gpu : cpu,
                String.format(
                        Locale.ROOT,
                        "By a short timing, a solve takes %.2g s on the GPU and %.2g s on the CPU.",
                        onGpu.seconds / solves,
                        onCpu.seconds / solves));
    }

    private Lap time(Backend backend, double enough) {
        Survey survey = job.survey();
        int own = Math.ceilDiv(survey.shots().size(), ranks.size());
        double sweeps = solves * own;
        double seconds = Double.MAX_VALUE;
        String failure = "It failed on another rank.";
        try {
            Plan plan = plan(backend, own);
            if (options != null) {
                int shots = options.shotsInStep(survey, plan.shotsToFill(), ranks.size());
                plan = plan(backend, Math.ceilDiv(shots, ranks.size()));
            }
            seconds = sweeps * StepTime.perShot(plan, job.velocity(), enough / sweeps);
        } catch (InputException | DeviceException e) {
            failure = String.valueOf(e.getMessage());
        }
        double slowest = Vectors.maxAbs(ranks.ofEach(seconds));
        return new Lap(slowest == Double.MAX_VALUE ? Double.POSITIVE_INFINITY : slowest, failure);
    }

    private Plan plan(Backend backend, int shots) {
        return new Plan(
                backend,
                job.domain(),
                job.survey(),
                VelocityRange.of(job.velocity()),
                job.numerics(),
                new Workload(Problem.Need.LOSS, shots).near(job.velocity()));
    }
}
