package natgrad.seismic.synthetic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;

/** A generated earth: folded sediments, cut by faults, under water. Each seed gives another. */
public final class FoldedLayers {
    public static final double WATER = 1500;
    public static final double FASTEST = 4500;

    private static final int LAYERS = 60;
    private static final int FOLDS = 3;
    private static final int FAULTS = 3;

    /** Each node averages this many points along each axis, so that interfaces are not staircases. */
    private static final int SUBSAMPLES = 2;

    private record Fold(double amplitude, double wavenumber, double phase) {}

    private record Fault(double position, double lean, double drop) {}

    private final Domain domain;
    private final double waterDepth;
    private final double[] bases = new double[LAYERS];
    private final double[] velocities = new double[LAYERS];
    private final List<Fold> folds = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();

    public FoldedLayers(Domain domain, double waterDepth, long seed) {
        this.domain = domain;
        this.waterDepth = waterDepth;
        RandomGenerator random = new SplittableRandom(seed);
        double base = -0.3;
        for (int layer = 0; layer < LAYERS; layer++) {
            base += random.nextDouble(0.03, 0.1);
            bases[layer] = base;
            double trend = 1750 + 2100 * Math.clamp(base, 0, 1);
            velocities[layer] =
                    Math.clamp(trend * (1 + (layer % 2 == 0 ? 1 : -1) * random.nextDouble(0.01, 0.15)), 1550, FASTEST);
        }
        for (int fold = 1; fold <= FOLDS; fold++) {
            folds.add(new Fold(
                    random.nextDouble(0.05, 0.12) / fold,
                    2 * Math.PI * fold * random.nextDouble(0.7, 1.3),
                    random.nextDouble(2 * Math.PI)));
        }
        for (int fault = 0; fault < FAULTS; fault++) {
            double side = random.nextBoolean() ? 1 : -1;
            faults.add(new Fault(
                    (fault + random.nextDouble(0.7, 1.3)) / (FAULTS + 1),
                    side * random.nextDouble(0.08, 0.2),
                    side * random.nextDouble(0.05, 0.1)));
        }
    }

    public double[] truth() {
        Axis x = domain.axes().getFirst();
        Axis z = domain.depth();
        return Vectors.of(domain.nodes(), node -> {
            if (domain.depthOf(node) < waterDepth) {
                return WATER;
            }
            int row = node / z.size();
            double sum = 0;
            for (int i = 0; i < SUBSAMPLES; i++) {
                for (int j = 0; j < SUBSAMPLES; j++) {
                    double depth = domain.depthOf(node) + z.spacing() * j / SUBSAMPLES;
                    sum += sediment(
                            (row + (double) i / SUBSAMPLES) / x.size(), (depth - waterDepth) / (z.last() - waterDepth));
                }
            }
            return sum / (SUBSAMPLES * SUBSAMPLES);
        });
    }

    /** The regional trend alone, which knows nothing of the layers, folds or faults. */
    public double[] start() {
        return Vectors.of(domain.nodes(), node -> {
            double depth = (domain.depthOf(node) - waterDepth) / (domain.depth().last() - waterDepth);
            return depth < 0 ? WATER : 1800 + 2100 * depth;
        });
    }

    /** Undoes the faults and folds to find which layer a point is in. Both coordinates run from 0 to 1. */
    private double sediment(double x, double z) {
        double level = z;
        for (Fault fault : faults) {
            level -= fault.drop * (x > fault.position + fault.lean * z ? 0.5 : -0.5);
        }
        for (Fold fold : folds) {
            level += fold.amplitude * (0.3 + 0.7 * z) * Math.sin(fold.wavenumber * x + fold.phase);
        }
        int found = Arrays.binarySearch(bases, level);
        return velocities[Math.min(LAYERS - 1, found >= 0 ? found : -found - 1)];
    }
}
