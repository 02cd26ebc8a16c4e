package natgrad.cli.job;

import java.util.function.UnaryOperator;
import natgrad.core.problem.Bounds;
import natgrad.seismic.Domain;
import natgrad.seismic.Survey;
import natgrad.seismic.engine.Numerics;
import natgrad.seismic.invert.InversionOptions;
import org.jspecify.annotations.Nullable;

/** A job, checked, in metres and seconds, with depth as the models' fastest axis. Its velocity is within its bounds. */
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
        InversionOptions options,
        @Nullable UnaryOperator<double[]> densityLaw,
        Provenance provenance) {

    /** The same job, in a program that keeps so many more bytes. */
    public Job holding(long bytes) {
        return new Job(
                name,
                layout,
                domain,
                survey,
                velocity,
                truth,
                data,
                numerics.holding(numerics.held() + bytes),
                bounds,
                options,
                densityLaw,
                provenance);
    }
}
