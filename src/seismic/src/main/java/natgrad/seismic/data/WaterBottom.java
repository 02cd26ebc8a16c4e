package natgrad.seismic.data;

import java.util.List;
import java.util.stream.IntStream;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;

/** The depth of the sea bed under each column of a model. Nodes shallower than that are water. */
public record WaterBottom(Domain domain, double[] depths) {
    private static final double SLOWEST_WATER = 1400;
    private static final double FASTEST_WATER = 1560;

    /** Sound in water changes by less than this share from one node to the next. */
    private static final double STEP = 0.002;

    private static final double WATER_DENSITY = 1020;

    public static WaterBottom flat(Domain domain, double depth) {
        return new WaterBottom(domain, Vectors.filled(columns(domain), depth));
    }

    /** Straight between soundings, which are positions in any order, and level beyond them. */
    public static WaterBottom through(Domain domain, List<double[]> soundings) {
        List<Axis> axes = domain.axes();
        for (int axis = 0; axis < axes.size() - 1; axis++) {
            int along = axis;
            var span =
                    soundings.stream().mapToDouble(sounding -> sounding[along]).summaryStatistics();
            if (span.getMax() < axes.get(axis).origin()
                    || span.getMin() > axes.get(axis).last()) {
                throw new InputException(
                        "The soundings span %s = %,.1f to %,.1f m, but the model %,.1f to %,.1f m. Check their units.",
                        Domain.axisNames(axes.size()).charAt(axis),
                        span.getMin(),
                        span.getMax(),
                        axes.get(axis).origin(),
                        axes.get(axis).last());
            }
        }
        Soundings bed = new Soundings(soundings);
        return new WaterBottom(
                domain,
                IntStream.range(0, columns(domain))
                        .parallel()
                        .mapToDouble(column -> bed.depthAt(Domain.top(axes, column)))
                        .toArray());
    }

    private static int columns(Domain domain) {
        return domain.nodes() / domain.depth().size();
    }

    /** Where each column's velocity first stops being that of water. */
    public static WaterBottom in(Domain domain, double[] velocity) {
        Axis z = domain.depth();
        return new WaterBottom(domain, Vectors.of(columns(domain), column -> {
            int top = column * z.size();
            int node = top;
            while (node < top + z.size()
                    && velocity[node] >= SLOWEST_WATER
                    && velocity[node] <= FASTEST_WATER
                    && (node == top || Math.abs(velocity[node] / velocity[node - 1] - 1) < STEP)) {
                node++;
            }
            return z.position(node - top);
        }));
    }

    public boolean covers(int node) {
        Axis z = domain.depth();
        return domain.depthOf(node) < depths[node / z.size()] - Domain.ON_NODE * z.spacing();
    }

    /** Density in kg/m³: that of sea water above the bottom, and Gardner's 310 v^¼ below it. */
    public double[] gardnerDensity(double[] velocity) {
        return Vectors.of(velocity.length, node -> covers(node) ? WATER_DENSITY : 310 * Math.pow(velocity[node], 0.25));
    }
}
