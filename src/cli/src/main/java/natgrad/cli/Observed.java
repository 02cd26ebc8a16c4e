package natgrad.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import natgrad.cli.job.Data;
import natgrad.cli.job.Job;
import natgrad.core.InputException;
import natgrad.core.Lazy;
import natgrad.kernels.Backend;
import natgrad.seismic.CachedGathers;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.field.Observations;
import natgrad.seismic.field.Traces;

/** Gets a job's observed traces, from its file or its truth, edited and filtered as the job says. */
final class Observed {
    private Observed() {}

    /** Recorded traces are read once and checked. Simulated ones wait until the first is asked for. */
    static Observations of(Job job, Backend backend, Console console) {
        Data data = job.data();
        Survey survey = job.survey();
        Observations edited = data.recorded(survey)
                .map(traces -> data.editing().ofRecorded(survey, traces))
                .orElseGet(() ->
                        data.editing().ofSimulated(survey, Traces.of(survey, simulated(job, backend, console))));
        long dead = edited.dead().size() + data.flagged();
        if (dead > 0) {
            console.note(
                    "Dead traces are left out: %,d flagged and %,d not.",
                    data.flagged(), edited.dead().size());
        }
        Gathers filtered = data.bandPass().apply(edited.gathers(), survey.time());
        return new Observations(
                data.bandPass().apply(edited.survey()),
                new CachedGathers(filtered, edited.survey().shots().size()),
                edited.numbers(),
                edited.dead());
    }

    private static Gathers simulated(Job job, Backend backend, Console console) {
        double[] truth = job.truth();
        if (truth == null) {
            throw new InputException(
                    "There is nothing to invert. Give survey.data, or model.truth to simulate the data from.");
        }
        Simulation simulation = new Simulation(job, truth, backend, console);
        Supplier<List<float[]>> gathers = new Lazy<>(() -> {
            List<float[]> all = new ArrayList<>();
            simulation.run(all::add);
            return all;
        });
        return shot -> gathers.get().get(shot);
    }

    /** Runs any simulation now, on this thread and off the clock. */
    static void fetch(Observations observations) {
        var _ = observations.gathers().gather(0);
    }
}
