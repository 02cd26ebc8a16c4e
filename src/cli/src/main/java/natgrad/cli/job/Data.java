package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import natgrad.core.Axis;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.data.BandPass;
import natgrad.seismic.data.Editing;
import natgrad.seismic.data.Recording;
import natgrad.seismic.data.Traces;
import natgrad.seismic.io.Component;
import natgrad.seismic.synthetic.AddedNoise;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's observed traces come from, and what is done to them.
 *
 * @param file recorded traces, which take the place of those simulated from the truth. Of several files, one.
 * @param recording those files, if they are SEG-Y, SU or SEG-2
 * @param unlisted the traces that are left out because the table of stations lacks them
 * @param noise for simulated traces
 * @param bandPass for the observed traces and the wavelet alike
 * @param inWavelet a filter that the wavelet has already passed through, so that recorded traces alone still need it
 * @param waveletGiven if not, the survey's wavelet is only a pulse with which to estimate it
 */
public record Data(
        @Nullable Path file,
        @Nullable Recording recording,
        long unlisted,
        @Nullable AddedNoise noise,
        Editing editing,
        BandPass bandPass,
        BandPass inWavelet,
        boolean waveletGiven) {
    static final Data SIMULATED = new Data(null, null, 0, null, Editing.NONE, BandPass.NONE, BandPass.NONE, true);

    /** The traces that their headers flag as dead. */
    public long flagged() {
        return recording == null ? 0 : recording.flagged();
    }

    /** The components in the files, and which are used, if their headers name any. */
    public Optional<String> components() {
        return Optional.ofNullable(recording)
                .map(Recording::components)
                .filter(counts -> !counts.keySet().equals(Set.of(Component.UNSTATED)))
                .map(Component::describe);
    }

    /** Filters each observed gather when it is asked for. */
    public Gathers filtered(Gathers gathers, Axis time) {
        return bandPass.apply(file == null ? gathers : inWavelet.apply(gathers, time), time);
    }

    /** Opens the recorded traces, if there are any. */
    public Optional<Traces> recorded(Survey survey) {
        return Optional.<Traces>ofNullable(recording)
                .or(() -> Optional.ofNullable(file).map(path -> Traces.of(survey, new NpyGathers(path, survey))));
    }

    /** The survey with its windows, gates and filter, as far as they follow without reading a sample. */
    public Survey edited(Survey survey) {
        Traces traces = recorded(survey).orElseGet(() -> Traces.of(survey, _ -> new float[0]));
        return bandPass.apply(editing.ofSimulated(survey, traces).survey());
    }
}
