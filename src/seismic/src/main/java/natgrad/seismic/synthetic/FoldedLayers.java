package natgrad.seismic.synthetic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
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

    /** How a fold or a fault changes along y: where it lies shifts in x, and its size swells and fades. */
    private record Trend(double shift, double wavenumber) {
        double size(double y) {
            return Math.cos(wavenumber * y);
        }
    }

    private record Fault(double position, double lean, double drop) {}

    private final Domain domain;
    private final double waterDepth;
    private final double[] bases = new double[LAYERS];
    private final double[] velocities = new double[LAYERS];
    private final List<Fold> folds = new ArrayList<>();
    private final List<Fault> faults = new ArrayList<>();
    private final List<Trend> foldTrends = new ArrayList<>();
    private final List<Trend> faultTrends = new ArrayList<>();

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
        for (int fold = 1; fold <= FOLDS; fold++) {
            foldTrends.add(new Trend(
                    random.nextDouble(-0.5, 0.5), 2 * Math.PI * Math.sqrt(fold) * random.nextDouble(0.7, 1.3)));
        }
        for (int fault = 0; fault < FAULTS; fault++) {
            faultTrends.add(
                    new Trend((random.nextBoolean() ? 1 : -1) * random.nextDouble(0.2, 0.6), random.nextDouble(1, 3)));
        }
    }

    public double[] truth() {
        double[] truth = new double[domain.nodes()];
        IntStream.range(0, truth.length / domain.depth().size()).parallel().forEach(column -> fill(truth, column));
        return truth;
    }

    private void fill(double[] truth, int column) {
        Axis x = domain.axes().getFirst();
        Axis z = domain.depth();
        boolean solid = domain.axes().size() == 3;
        int width = solid ? domain.axes().get(1).size() : 1;
        int row = column / width;
        int parts = solid ? SUBSAMPLES * SUBSAMPLES : SUBSAMPLES;
        List<DoubleUnaryOperator> wells = IntStream.range(0, parts)
                .mapToObj(part -> {
                    int across = part / SUBSAMPLES;
                    return well(
                            (row + (double) (part % SUBSAMPLES) / SUBSAMPLES) / x.size(),
                            solid ? (column % width + (double) across / SUBSAMPLES) / width - 0.5 : 0);
                })
                .toList();
        for (int node = 0; node < z.size(); node++) {
            double sum = 0;
            for (DoubleUnaryOperator well : wells) {
                for (int j = 0; j < SUBSAMPLES; j++) {
                    double depth = z.position(node) + z.spacing() * j / SUBSAMPLES;
                    sum += well.applyAsDouble((depth - waterDepth) / (z.last() - waterDepth));
                }
            }
            truth[column * z.size() + node] = z.position(node) < waterDepth ? WATER : sum / (parts * SUBSAMPLES);
        }
    }

    /** The regional trend alone, which knows nothing of the layers, folds or faults. */
    public double[] start() {
        return Vectors.of(domain.nodes(), node -> {
            double depth = (domain.depthOf(node) - waterDepth) / (domain.depth().last() - waterDepth);
            return depth < 0 ? WATER : 1800 + 2100 * depth;
        });
    }

    /**
     * The velocity against depth at one place, found by undoing the faults and folds. x and depth run from 0 to 1, and y
     * from −½ to ½. A 2-D model lies at y = 0.
     */
    private DoubleUnaryOperator well(double x, double y) {
        double[] distances = Vectors.of(FAULTS, i -> x + faultTrends.get(i).shift * y);
        double[] drops =
                Vectors.of(FAULTS, i -> faults.get(i).drop * faultTrends.get(i).size(y));
        double[] swells = Vectors.of(
                FOLDS,
                i -> foldTrends.get(i).size(y)
                        * Math.sin(folds.get(i).wavenumber * (x + foldTrends.get(i).shift * y) + folds.get(i).phase));
        return z -> {
            double level = z;
            for (int i = 0; i < FAULTS; i++) {
                level -= drops[i] * (distances[i] > faults.get(i).position + faults.get(i).lean * z ? 0.5 : -0.5);
            }
            for (int i = 0; i < FOLDS; i++) {
                level += folds.get(i).amplitude * (0.3 + 0.7 * z) * swells[i];
            }
            int found = Arrays.binarySearch(bases, level);
            return velocities[Math.min(LAYERS - 1, found >= 0 ? found : -found - 1)];
        };
    }
}
