package natgrad.cli.job;

import java.nio.file.Path;
import natgrad.core.problem.Bounds;
import natgrad.seismic.Domain;
import natgrad.seismic.Survey;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.synthetic.AddedNoise;
import natgrad.seismic.wave.Numerics;
import org.jspecify.annotations.Nullable;

/**
 * A job, checked, in metres and seconds, with depth as the models' fastest axis.
 *
 * @param data recorded traces, which take the place of those simulated from the truth
 */
public record Job(
        String name,
        Layout layout,
        Domain domain,
        Survey survey,
        double[] velocity,
        double @Nullable [] truth,
        @Nullable Path data,
        @Nullable AddedNoise noise,
        Numerics numerics,
        Bounds bounds,
        Strategy strategy) {}
