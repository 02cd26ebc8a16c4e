package natgrad.seismic.field;

import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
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
        return new WaterBottom(domain, Vectors.filled(domain.axes().getFirst().size(), depth));
    }

    /** Straight between soundings of x and depth, in any order, and level beyond them. */
    public static WaterBottom through(Domain domain, List<double[]> soundings) {
        TreeMap<Double, Double> depths = new TreeMap<>();
        soundings.forEach(sounding -> depths.merge(sounding[0], sounding[1], Math::max));
        Axis x = domain.axes().getFirst();
        if (depths.lastKey() < x.origin() || depths.firstKey() > x.last()) {
            throw new InputException(
                    "The soundings span x = %,.1f to %,.1f m, but the model %,.1f to %,.1f m. Check their units.",
                    depths.firstKey(), depths.lastKey(), x.origin(), x.last());
        }
        return new WaterBottom(domain, Vectors.of(x.size(), column -> {
            double at = Math.clamp(x.position(column), depths.firstKey(), depths.lastKey());
            var left = Objects.requireNonNull(depths.floorEntry(at));
            var right = Objects.requireNonNull(depths.ceilingEntry(at));
            double share = left.equals(right) ? 0 : (at - left.getKey()) / (right.getKey() - left.getKey());
            return left.getValue() + share * (right.getValue() - left.getValue());
        }));
    }

    /** Where each column's velocity first stops being that of water. */
    public static WaterBottom in(Domain domain, double[] velocity) {
        Axis z = domain.depth();
        return new WaterBottom(domain, Vectors.of(domain.axes().getFirst().size(), column -> {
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
