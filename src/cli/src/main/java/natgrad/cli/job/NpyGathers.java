package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Arrays;
import natgrad.core.InputException;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.io.Npy;

/** Gathers from an array of [shot, receiver, time], as the {@code model} command writes it, read when asked for. */
final class NpyGathers implements Gathers {
    private final Path file;
    private final Survey survey;
    private final Npy.Reader reader;

    NpyGathers(Path file, Survey survey) {
        this.file = file;
        this.survey = survey;
        this.reader = Npy.open(file);
        int[] expected = {
            survey.shots().size(), survey.mostReceivers(), survey.time().size()
        };
        if (!Arrays.equals(reader.shape(), expected)) {
            reader.close();
            throw new InputException(
                    "%s has the shape %s, but the survey's [shots, receivers, samples] are %s.",
                    file, Arrays.toString(reader.shape()), Arrays.toString(expected));
        }
    }

    @Override
    public float[] gather(int shot) {
        int samples = survey.time().size();
        float[] gather = reader.values(
                (long) shot * reader.shape()[1] * samples,
                survey.gatherSize(survey.shots().get(shot)));
        for (int i = 0; i < gather.length; i++) {
            if (!Float.isFinite(gather[i])) {
                throw new InputException(
                        "%s holds %s at index [%d, %d, %d]. Zero or repair that trace.",
                        file, gather[i], shot, i / samples, i % samples);
            }
        }
        return gather;
    }
}
