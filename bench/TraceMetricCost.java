import natgrad.cli.job.Job;
import natgrad.cli.job.JobFile;
import natgrad.core.linear.LinearOperator;
import natgrad.core.linear.Vectors;
import natgrad.core.problem.Problem;
import natgrad.seismic.invert.TraceMetrics;
import natgrad.seismic.wave.*;

/**
 * What each metric adds to a Gram product over all of a job's shots, on the CPU. Under L² the product is its two wave
 * solves and nothing else. The metrics take turns, and the first round is a warm-up. Argument: JOB
 */
void main(String[] arguments) {
    Job job = JobFile.read(Path.of(arguments[0]), List.of());
    List<String> names = List.of("l2", "h1", "h-1", "hdot1", "fisher-rao", "w2");
    int rounds = 9;
    VelocityRange range = VelocityRange.of(job.velocity()).upTo(Vectors.maxAbs(job.bounds().upper()));
    Workload workload = Workload.of(Problem.Need.JACOBIAN, job.survey());
    Plan plan = new Plan(Backends.cpu(), job.domain(), job.survey(), range, job.numerics(), workload);
    double[] change = Vectors.gaussian(job.velocity().length, new Random(1));
    double[][] seconds = new double[names.size()][rounds];
    try (WaveSolver solver = new WaveSolver(plan)) {
        Wavefields wavefields = solver.in(job.velocity());
        wavefields.visit(true, (_, _) -> {});
        for (int round = -1; round < rounds; round++) {
            for (int m = 0; m < names.size(); m++) {
                LinearOperator gram = wavefields.gram(TraceMetrics.named(names.get(m), job.survey().wavelet()));
                long start = System.nanoTime();
                gram.apply(change);
                seconds[m][Math.max(round, 0)] = (System.nanoTime() - start) * 1e-9;
            }
        }
    }
    System.out.printf("share of wavefields recomputed: %.2f%n", plan.recomputedShare(job.survey().shots().size()));
    double[] medians = Arrays.stream(seconds).mapToDouble(times -> Arrays.stream(times).sorted().toArray()[rounds / 2]).toArray();
    for (int m = 0; m < names.size(); m++) {
        System.out.printf("%-11s %.3f s, %+.1f%%%n", names.get(m), medians[m], 100 * (medians[m] / medians[0] - 1));
    }
}
