package natgrad.cli.job;

import natgrad.core.problem.Bounds;
import natgrad.seismic.Domain;
import natgrad.seismic.Survey;
import natgrad.seismic.invert.Strategy;
import natgrad.seismic.wave.Numerics;
import org.jspecify.annotations.Nullable;

/** A job, checked, in metres and seconds, with depth as the models' fastest axis. */
public record Job(
        String name,
        Layout layout,
        Domain domain,
        Survey survey,
        double[] velocity,
        double @Nullable [] truth,
        Data data,
        Numerics numerics,
        Bounds bounds,
        Strategy strategy,
        Provenance provenance) {}
