package natgrad.seismic.engine;

import java.util.Arrays;
import natgrad.core.InputException;

/**
 * The velocities that a solver is planned for.
 *
 * @param slowest sets the shortest wavelength that the grid must carry
 * @param fastest sets the time step. No model may exceed it.
 */
public record VelocityRange(double slowest, double fastest) {
    public VelocityRange {
        if (!(slowest > 0 && slowest <= fastest) || Double.isInfinite(fastest)) {
            throw new InputException(
                    "Velocities must be positive numbers, but they range from %s to %s.", slowest, fastest);
        }
    }

    public static VelocityRange of(double[] velocity) {
        var statistics = Arrays.stream(velocity).summaryStatistics();
        return new VelocityRange(statistics.getMin(), statistics.getMax());
    }

    public VelocityRange upTo(double bound) {
        return new VelocityRange(slowest, Math.max(fastest, bound));
    }
}
