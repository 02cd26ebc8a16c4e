package natgrad.cli;

import java.util.stream.Stream;
import natgrad.cli.job.Data;
import natgrad.cli.job.Job;
import natgrad.core.InputException;
import natgrad.kernels.Backend;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Gathers;
import natgrad.seismic.Shot;
import natgrad.seismic.Survey;
import natgrad.seismic.cluster.Ranks;
import natgrad.seismic.cluster.World;
import natgrad.seismic.data.BandPass;
import natgrad.seismic.data.Editing;
import natgrad.seismic.data.Observations;
import natgrad.seismic.data.Recording;
import natgrad.seismic.data.Traces;
import natgrad.seismic.engine.Numerics;

/**
 * A job's observed traces, from its file or its truth, edited and filtered as the job says.
 *
 * @param numerics the job's, with room for what is kept of the traces
 */
record Observed(Observations traces, Numerics numerics) {
    /** What is kept for each trace of a SEG-Y or SU file: its place there, twice, and its delay. */
    private static final int INDEX_BYTES = 16;

    /** For a command that passes over the traces many times, and so keeps some of them. */
    static Observed cached(Job job, Backend backend, Console console) {
        Observed once = of(job, backend, console);
        if (job.data().file() == null && job.data().bandPass().equals(BandPass.NONE)) {
            return once;
        }
        Observations traces = once.traces;
        int shots = once.survey().shots().size();
        long bytes = CachedGathers.bytes(once.survey(), World.ranks().share(shots), once.numerics.limit());
        return new Observed(
                traces.as(traces.survey(), new CachedGathers(traces.gathers(), shots, bytes)),
                once.numerics.holding(once.numerics.held() + bytes));
    }

    /** Recorded traces are read once and checked. Simulated ones wait until the first is asked for. */
    static Observed of(Job job, Backend backend, Console console) {
        Data data = job.data();
        Survey survey = job.survey();
        Ranks ranks = World.ranks();
        ranks.requireShotEach(survey.shots().size());
        ranks.meet();
        Observations edited = data.recorded(survey)
                .map(traces -> data.editing().ofRecorded(survey, traces, ranks))
                .orElseGet(() -> simulated(job, backend, console));
        ranks.requireShotEach(edited.survey().shots().size());
        if (edited.dead().size() + data.flagged() > 0) {
            console.note(
                    "Dead traces are left out: %,d flagged and %,d not.",
                    data.flagged(), edited.dead().size());
        }
        if (data.unlisted() > 0) {
            console.note("%,d traces are left out, because survey.stations lacks their channels.", data.unlisted());
        }
        data.components()
                .filter(components -> components.contains("not used"))
                .ifPresent(components -> console.note("Components: %s.", components));
        return new Observed(
                edited.as(data.bandPass().apply(edited.survey()), data.filtered(edited.gathers(), survey.time())),
                job.numerics().holding(job.numerics().held() + heldBytes(job, edited)));
    }

    private static Observations simulated(Job job, Backend backend, Console console) {
        double[] truth = job.truth();
        if (truth == null) {
            throw new InputException(
                    "There is nothing to invert. Give survey.data, or model.truth to simulate the data from.");
        }
        Survey survey = job.survey();
        Editing editing = job.data().editing();
        Gathers gathers = new SimulatedGathers(
                new Simulation(job, truth, true, backend, console),
                editing.ofSimulated(survey, Traces.of(survey, _ -> new float[0]))
                        .numbers());
        return editing.ofSimulated(survey, Traces.of(survey, gathers));
    }

    /** Every rank has all the positions and gates, and its own simulated traces. */
    private static long heldBytes(Job job, Observations edited) {
        Survey survey = job.survey();
        Recording recording = job.data().recording();
        return Shot.bytes(Stream.concat(survey.shots().stream(), edited.survey().shots().stream())
                        .toList())
                + (recording == null ? 0 : INDEX_BYTES * recording.count())
                + (job.data().file() == null
                        ? survey.bytes(World.ranks().share(survey.shots().size()))
                        : 0);
    }

    Survey survey() {
        return traces.survey();
    }

    /** Runs any simulation now, on this thread and off the clock. */
    void fetch() {
        var _ = traces.gathers().gather(World.ranks().rank());
    }
}
