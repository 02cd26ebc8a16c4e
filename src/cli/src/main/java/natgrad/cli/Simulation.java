package natgrad.cli;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import natgrad.cli.job.Job;
import natgrad.core.problem.Problem;
import natgrad.kernels.Backend;
import natgrad.seismic.Shot;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.Relay;
import natgrad.seismic.cluster.World;
import natgrad.seismic.engine.Plan;
import natgrad.seismic.engine.VelocityRange;
import natgrad.seismic.engine.WaveSolver;
import natgrad.seismic.engine.Workload;
import natgrad.seismic.synthetic.AddedNoise;

/** A job's traces in one model, with the job's noise. Making it checks the job; running it does the work. */
final class Simulation {
    private final Job job;
    private final double[] velocity;
    private final Console console;
    private final Plan plan;
    private final Ranks ranks = World.ranks();

    /** With {@code holdsAll}, there is room to keep all of this rank's gathers. Noise needs that in any case. */
    Simulation(Job job, double[] velocity, boolean holdsAll, Backend backend, Console console) {
        ranks.requireShotEach(job.survey().shots().size());
        this.job = job;
        this.velocity = velocity;
        this.console = console;
        int[] own = ranks.share(job.survey().shots().size());
        long held = holdsAll || job.data().noise() != null ? job.survey().bytes(own) : 0;
        this.plan = new Plan(
                backend,
                job.domain(),
                job.survey(),
                VelocityRange.of(velocity),
                job.numerics(),
                new Workload(Problem.Need.LOSS, own.length)
                        .near(velocity)
                        .reserving(held + Shot.bytes(job.survey().shots())));
    }

    Plan plan() {
        return plan;
    }

    /** Hands on every shot's gather in turn, whichever rank made it. Noise needs them all first, for its level. */
    void run(Consumer<float[]> consumer) {
        int[] own = ranks.share(job.survey().shots().size());
        Relay relay = new Relay(job.survey(), ranks, consumer);
        if (job.data().noise() == null) {
            model(own, relay::pass);
        } else {
            of(own).values().forEach(relay::pass);
        }
        relay.finish();
    }

    /** The gathers of these shots, by their indexes. The other ranks ask for the rest. */
    Map<Integer, float[]> of(int[] shots) {
        Map<Integer, float[]> gathers = new TreeMap<>();
        model(shots, gather -> gathers.put(shots[gathers.size()], gather));
        AddedNoise noise = job.data().noise();
        if (noise != null) {
            noise.addTo(job.survey(), gathers, ranks);
        }
        return gathers;
    }

    private void model(int[] shots, Consumer<float[]> consumer) {
        ranks.meet();
        AtomicInteger done = new AtomicInteger();
        try (WaveSolver solver = new WaveSolver(plan);
                Progress progress =
                        new Progress(console, "Modelling", job.survey().shots().size())) {
            solver.in(
                            velocity,
                            Arrays.stream(shots)
                                    .mapToObj(job.survey().shots()::get)
                                    .toList())
                    .model(consumer.andThen(_ -> progress.reachShots(done.incrementAndGet())));
        }
    }
}
