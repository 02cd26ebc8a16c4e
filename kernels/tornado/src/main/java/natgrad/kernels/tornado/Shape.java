package natgrad.kernels.tornado;

import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.Scheme.HALO;

import natgrad.kernels.ActiveRegion;
import natgrad.kernels.AxisScheme;
import natgrad.kernels.Capacity;
import natgrad.kernels.InterpolationWeights;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.math.TornadoMath;

/**
 * A scheme's sizes and stencils, and the layout of one shot's arrays, for the host and the kernels alike. TornadoVM
 * compiles the final fields of an argument in as constants, so these cost a kernel no load. It cannot take records or
 * arrays, and nested objects only by luck, so every field is a number.
 *
 * <p>A cell is (i, j, z), from the slowest axis to the fastest. A plane's middle axis has one node.
 */
final class Shape {
    /** For each node of an axis, the profiles hold its damping, its decay and the gain on the edge before it. */
    static final int NODE = 3;

    // A shot's two spreads.
    static final int SOURCES = 0;
    static final int RECEIVERS = 1;

    // The axes.
    static final int SLOW = 0;
    static final int MIDDLE = 1;
    static final int DOWN = 2;

    final boolean volume;
    final boolean density;
    final boolean freeSurface;
    final boolean compressed;
    final int steps;
    final int stride;
    final int probes;
    final int cells;

    /** A time level, with its halo of zeros. */
    final int field;

    /** The memory variables. */
    final int layers;

    final int spans;

    /** The cells along the slow axis that one thread advances. */
    final int run;

    /** The runs along the slow axis. */
    final int runs;

    // The nodes along each axis.
    final int slowSize;
    final int middleSize;
    final int downSize;

    // The thickness of each axis's layers.
    final int slowLayer;
    final int middleLayer;
    final int downLayer;

    /** How far the stencil reaches. */
    final int radius;

    // Each axis's stencil, from the centre outwards.
    final float slow0;
    final float slow1;
    final float slow2;
    final float slow3;
    final float slow4;
    final float middle0;
    final float middle1;
    final float middle2;
    final float middle3;
    final float middle4;
    final float down0;
    final float down1;
    final float down2;
    final float down3;
    final float down4;

    // Each axis's 1/h².
    final float slowEdge;
    final float middleEdge;
    final float downEdge;

    Shape(Scheme scheme, Capacity capacity, int run) {
        this.volume = scheme.isVolume();
        this.density = scheme.hasDensity();
        this.freeSurface = scheme.freeSurface();
        this.compressed = capacity.stores().compressed();
        this.steps = scheme.steps();
        this.stride = scheme.stride();
        this.probes = capacity.points().probes();
        this.cells = scheme.cells();
        this.field = Math.toIntExact(field(scheme));
        this.layers = Math.toIntExact(layers(scheme));
        this.spans = ActiveRegion.length(scheme);
        AxisScheme slow = scheme.axes().getFirst();
        AxisScheme middle = scheme.across();
        AxisScheme down = scheme.down();
        this.slowSize = slow.size();
        this.middleSize = volume ? middle.size() : 1;
        this.downSize = down.size();
        this.slowLayer = slow.layer();
        this.middleLayer = middle.layer();
        this.downLayer = down.layer();
        this.radius = scheme.radius();
        this.slow0 = slow.weight(0);
        this.slow1 = slow.weight(1);
        this.slow2 = slow.weight(2);
        this.slow3 = slow.weight(3);
        this.slow4 = slow.weight(4);
        this.middle0 = middle.weight(0);
        this.middle1 = middle.weight(1);
        this.middle2 = middle.weight(2);
        this.middle3 = middle.weight(3);
        this.middle4 = middle.weight(4);
        this.down0 = down.weight(0);
        this.down1 = down.weight(1);
        this.down2 = down.weight(2);
        this.down3 = down.weight(3);
        this.down4 = down.weight(4);
        this.slowEdge = slow.edgeWeight();
        this.middleEdge = middle.edgeWeight();
        this.downEdge = down.edgeWeight();
        this.run = run;
        this.runs = Math.ceilDiv(slowSize, run);
    }

    /** Neighbouring rows share the halo between them, and so do neighbouring slabs. */
    static long field(Scheme scheme) {
        long slowPitch = (scheme.depth() + COLUMN) * (scheme.isVolume() ? scheme.rows() + HALO : 1L);
        return (scheme.axes().getFirst().size() + 2L * HALO) * slowPitch + COLUMN;
    }

    static long layers(Scheme scheme) {
        return scheme.axes().stream()
                .mapToLong(axis -> 3L * (scheme.cells() / axis.size()) * 2 * axis.layer())
                .sum();
    }

    int size(int axis) {
        return axis == SLOW ? slowSize : axis == MIDDLE ? middleSize : downSize;
    }

    int layer(int axis) {
        return axis == SLOW ? slowLayer : axis == MIDDLE ? middleLayer : downLayer;
    }

    float weight(int axis, int distance) {
        return axis == SLOW
                ? pick(distance, slow0, slow1, slow2, slow3, slow4)
                : axis == MIDDLE
                        ? pick(distance, middle0, middle1, middle2, middle3, middle4)
                        : pick(distance, down0, down1, down2, down3, down4);
    }

    private static float pick(int index, float a, float b, float c, float d, float e) {
        return index == 0 ? a : index == 1 ? b : index == 2 ? c : index == 3 ? d : e;
    }

    float edgeWeight(int axis) {
        return axis == SLOW ? slowEdge : axis == MIDDLE ? middleEdge : downEdge;
    }

    /** From a cell of a field to its neighbour. */
    int pitch(int axis) {
        return axis == DOWN ? 1 : (downSize + COLUMN) * (axis == SLOW && volume ? middleSize + HALO : 1);
    }

    /** How far a node is from the nearest layer: 0 beside it, and negative within it. */
    int clearance(int axis, int node) {
        return TornadoMath.min(node, size(axis) - 1 - node) - layer(axis);
    }

    /** Where a node's entries start in the profiles. */
    int profile(int axis, int node) {
        return NODE * (node + (axis > SLOW ? slowSize + 1 : 0) + (axis > MIDDLE ? middleSize + 1 : 0));
    }

    /** Where a cell's V for an axis lies. The potentials follow the profiles. */
    int potential(int axis, int cell) {
        return (profile(DOWN, downSize + 1) / COLUMN + 1) * COLUMN + (volume ? axis : axis / 2) * cells + cell;
    }

    /** The cells of an axis's two layers. Each has three memory variables, this far apart: an integral and two ψ. */
    int layerCells(int axis) {
        return axis == MIDDLE && !volume ? 0 : cells / size(axis) * 2 * layer(axis);
    }

    /** Where a cell in one of an axis's layers has its first memory variable. */
    int memory(int axis, int shot, int i, int j, int z) {
        int start = 3 * ((axis > SLOW ? layerCells(SLOW) : 0) + (axis > MIDDLE ? layerCells(MIDDLE) : 0));
        int row = axis == SLOW
                ? inLayers(SLOW, i) * middleSize + j
                : axis == MIDDLE ? i * 2 * middleLayer + inLayers(MIDDLE, j) : i * middleSize + j;
        return shot * layers + start + (axis == DOWN ? row * 2 * downLayer + inLayers(DOWN, z) : row * downSize + z);
    }

    /** A node's place among those of the two layers. */
    private int inLayers(int axis, int node) {
        return node < layer(axis) ? node : node - size(axis) + 2 * layer(axis);
    }

    /** Where a cell lies in the first of its shot's two time levels. */
    int at(int shot, int i, int j, int z) {
        return shot * 2 * field + (i + HALO) * pitch(SLOW) + j * pitch(MIDDLE) + COLUMN + z;
    }

    /** Where a depth's first span of a window lies among a shot's spans. */
    int span(int window, int z) {
        return ActiveRegion.index(groups(), downSize / COLUMN, window, 0, z / COLUMN);
    }

    /** How much further on lies the span for a node of the slow axis. A plane has one span for them all. */
    int spanOffset(int i) {
        return volume ? ActiveRegion.index(groups(), downSize / COLUMN, 0, i, 0) : 0;
    }

    private int groups() {
        return volume ? (slowSize + ActiveRegion.GROUP - 1) / ActiveRegion.GROUP : 1;
    }

    int rows() {
        return slowSize * middleSize;
    }

    /** Where a spread starts in the probe index. */
    int index(int shot, int spread) {
        return (2 * shot + spread) * (tops() + probes);
    }

    /** Where the probes' tops start in a spread's index. */
    int tops() {
        return ProbeKernel.ROW_START + rows() + 1;
    }

    /** Where a spread's weights start. */
    int weights(int shot, int spread) {
        return (2 * shot + spread) * probes * InterpolationWeights.WIDTH + shot * steps;
    }

    /** A shot's signal follows its weights. */
    int signal(int shot) {
        return weights(shot, RECEIVERS) + probes * InterpolationWeights.WIDTH;
    }
}
