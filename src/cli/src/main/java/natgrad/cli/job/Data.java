package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Optional;
import natgrad.seismic.Survey;
import natgrad.seismic.field.Editing;
import natgrad.seismic.field.Recording;
import natgrad.seismic.field.Traces;
import natgrad.seismic.invert.BandPass;
import natgrad.seismic.synthetic.AddedNoise;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's observed traces come from, and what is done to them.
 *
 * @param file recorded traces, which take the place of those simulated from the truth
 * @param recording that file, if it is SEG-Y or SU
 * @param noise for simulated traces
 * @param waveletGiven if not, the survey's wavelet is only a pulse with which to estimate it
 */
public record Data(
        @Nullable Path file,
        @Nullable Recording recording,
        @Nullable AddedNoise noise,
        Editing editing,
        BandPass bandPass,
        boolean waveletGiven) {
    static final Data SIMULATED = new Data(null, null, null, Editing.NONE, BandPass.NONE, true);

    /** The traces that their headers flag as dead. */
    public long flagged() {
        return recording == null ? 0 : recording.flagged();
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
