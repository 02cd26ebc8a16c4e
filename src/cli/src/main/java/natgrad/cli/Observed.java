package natgrad.cli;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import natgrad.cli.job.Data;
import natgrad.cli.job.Job;
import natgrad.core.InputException;
import natgrad.core.Lazy;
import natgrad.kernels.Backend;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.World;
import natgrad.seismic.field.Observations;
import natgrad.seismic.field.Traces;
import natgrad.seismic.invert.BandPass;
import natgrad.seismic.wave.Numerics;

/** Gets a job's observed traces, from its file or its truth, edited and filtered as the job says. */
final class Observed {
    private Observed() {}

    /** Recorded traces are read once and checked. Simulated ones wait until the first is asked for. */
    static Observations of(Job job, Backend backend, Console console) {
        Data data = job.data();
        Survey survey = job.survey();
        Ranks ranks = World.ranks();
        ranks.requireShotEach(survey.shots().size());
        ranks.meet();
        Observations edited = data.recorded(survey)
                .map(traces -> data.editing().ofRecorded(survey, traces, ranks))
                .orElseGet(() -> simulated(job, backend, console));
        ranks.requireShotEach(edited.survey().shots().size());
        long dead = edited.dead().size() + data.flagged();
        if (dead > 0) {
            console.note(
                    "Dead traces are left out: %,d flagged and %,d not.",
                    data.flagged(), edited.dead().size());
        }
        Gathers filtered = data.bandPass().apply(edited.gathers(), survey.time());
        return new Observations(
                data.bandPass().apply(edited.survey()),
                new CachedGathers(filtered, edited.survey().shots().size(), cacheBytes(job)),
                edited.numbers(),
                edited.dead());
    }

    /** The job's numerics, with room for the traces that it keeps: all that are simulated, and a cache of the rest. */
    static Numerics numerics(Job job) {
        boolean simulated = job.data().file() == null;
        long cached = simulated && job.data().bandPass().equals(BandPass.NONE) ? 0 : cacheBytes(job);
        return job.numerics()
                .holding(job.numerics().held()
                        + cached
                        + (simulated ? job.survey().bytes(ownShots(job)) : 0));
    }

    private static long cacheBytes(Job job) {
        return CachedGathers.bytes(job.survey(), ownShots(job), job.numerics().limit());
    }

    private static int[] ownShots(Job job) {
        return World.ranks().share(job.survey().shots().size());
    }

    private static Observations simulated(Job job, Backend backend, Console console) {
        double[] truth = job.truth();
        if (truth == null) {
            throw new InputException(
                    "There is nothing to invert. Give survey.data, or model.truth to simulate the data from.");
        }
        Simulation simulation = new Simulation(job, truth, backend, console);
        Survey survey = job.survey();
        Function<Gathers, Observations> edit =
                gathers -> job.data().editing().ofSimulated(survey, Traces.of(survey, gathers));
        Supplier<Map<Integer, float[]>> held = new Lazy<>(() ->
                simulation.of(share(survey, edit.apply(_ -> new float[0]).numbers())));
        return edit.apply(shot -> Objects.requireNonNull(held.get().get(shot), "That shot is another rank's."));
    }

    /** A rank simulates the shots that it owns once they are edited. Those left out still count towards the noise's level. */
    private static int[] share(Survey survey, List<Long> keptNumbers) {
        return IntStream.range(0, survey.shots().size())
                .filter(shot -> {
                    int kept = Collections.binarySearch(keptNumbers, shot + 1L);
                    return World.ranks().owns(kept >= 0 ? kept : shot);
                })
                .toArray();
    }

    /** Runs any simulation now, on this thread and off the clock. */
    static void fetch(Observations observations) {
        var _ = observations.gathers().gather(World.ranks().rank());
    }
}
