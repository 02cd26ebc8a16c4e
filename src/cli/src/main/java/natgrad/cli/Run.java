package natgrad.cli;

import java.util.List;
import natgrad.seismic.invert.Inversion;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.synthetic.Score;
import org.jspecify.annotations.Nullable;

/**
 * A finished inversion.
 *
 * @param score of the result, if the job has a truth
 */
public record Run(
        Strategy strategy,
        Inversion.Result result,
        List<Row> history,
        @Nullable Score score) {
    public record Row(
            int iteration,
            double band,
            double solves,
            double seconds,
            double misfit,
            @Nullable Score score) {}
}
