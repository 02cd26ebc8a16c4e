package natgrad.cli.report;

import java.util.List;
import natgrad.seismic.data.Observations;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.InversionOptions;
import natgrad.seismic.synthetic.Score;
import org.jspecify.annotations.Nullable;

/**
 * A finished inversion.
 *
 * @param findings what reading the recorded data showed
 * @param before the score of the start, if the job has a truth
 * @param score that of the result
 */
public record Run(
        InversionOptions options,
        Observations observed,
        List<String> findings,
        Inversion.Result result,
        List<Row> history,
        @Nullable Score before,
        @Nullable Score score) {
    public record Row(
            int iteration,
            double band,
            double solves,
            double seconds,
            double misfit,
            @Nullable Score score) {}
}
