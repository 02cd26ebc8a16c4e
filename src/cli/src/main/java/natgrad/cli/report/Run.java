package natgrad.cli.report;

import java.util.List;
import natgrad.seismic.field.Observations;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.synthetic.Score;
import org.jspecify.annotations.Nullable;

/**
 * A finished inversion.
 *
 * @param before the score of the start, if the job has a truth
 * @param score that of the result
 */
public record Run(
        Strategy strategy,
        Observations observed,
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
