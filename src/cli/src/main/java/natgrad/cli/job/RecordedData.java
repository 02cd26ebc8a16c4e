package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.InputException;
import natgrad.seismic.Floats;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.io.Npy;

/** Observed traces from a file. */
public final class RecordedData {
    private RecordedData() {}

    /** Reads {@code .npy} data of [shot, receiver, time], as the {@code model} command writes them. */
    public static Gathers read(Path file, Survey survey) {
        int samples = survey.time().size();
        int[] expected = {
            survey.shots().size(), survey.shots().getFirst().receivers().size(), samples
        };
        try (Npy.Reader reader = Npy.open(file)) {
            if (!Arrays.equals(reader.shape(), expected)) {
                throw new InputException(
                        "%s has the shape %s, but the survey's [shots, receivers, samples] are %s.",
                        file, Arrays.toString(reader.shape()), Arrays.toString(expected));
            }
            List<float[]> gathers =
                    IntStream.range(0, expected[0]).mapToObj(reader::slice).toList();
            for (int shot = 0; shot < gathers.size(); shot++) {
                float[] gather = gathers.get(shot);
                for (int i = 0; i < gather.length; i++) {
                    if (!Float.isFinite(gather[i])) {
                        throw new InputException(
                                "%s holds %s at index [%d, %d, %d]. Zero or repair that trace.",
                                file, gather[i], shot, i / samples, i % samples);
                    }
                }
            }
            if (gathers.stream().allMatch(gather -> Floats.maxAbs(gather) == 0)) {
                throw new InputException("%s holds only zeros.", file);
            }
            return gathers::get;
        }
    }
}
