package natgrad.kernels.tornado;

import static natgrad.kernels.Scheme.COLUMN;
import static natgrad.kernels.Scheme.HALO;
import static natgrad.kernels.Scheme.LAYER;

import natgrad.kernels.AxisScheme;
import natgrad.kernels.Capacity;
import natgrad.kernels.Probes;
import natgrad.kernels.Reach;
import natgrad.kernels.Scheme;
import uk.ac.manchester.tornado.api.math.TornadoMath;

/**
 * A scheme's sizes and stencils, and the layout of one shot's arrays, for the host and the kernels alike. TornadoVM
 * compiles the final fields of an argument in as constants, so these cost a kernel no load. It cannot take records.
 *
 * <p>A cell is (i, j, z), from the slowest axis to the fastest. A plane's middle axis has one node.
 */
final class Shape {
    /** For each node of an axis, the profiles hold its damping, its decay and the gain on the edge before it. */
    static final int NODE = 3;

    // A shot's two spreads.
    static final int SOURCES = 0;
    static final int RECEIVERS = 1;

    final Direction slow;
    final Direction middle;
    final Direction down;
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

    static final class Direction {
        final int size;
        final int radius;
        final float weight0;
        final float weight1;
        final float weight2;
        final float weight3;
        final float weight4;
        final float edgeWeight;

        /** From a cell of a field to its neighbour. */
        final int pitch;

        /** Where it starts in the profiles. */
        final int profile;

        /** Where its two layers start among the memory variables. Each of their cells has an integral and two ψ. */
        final int zone;

        final int zoneCells;

        private Direction(AxisScheme axis, int size, int pitch, int profile, int zone, int zoneCells) {
            this.size = size;
            this.radius = axis.stencil().length - 1;
            this.weight0 = axis.weight(0);
            this.weight1 = axis.weight(1);
            this.weight2 = axis.weight(2);
            this.weight3 = axis.weight(3);
            this.weight4 = axis.weight(4);
            this.edgeWeight = axis.edgeWeight();
            this.pitch = pitch;
            this.profile = profile;
            this.zone = zone;
            this.zoneCells = zoneCells;
        }

        float weight(int offset) {
            int square = offset * offset;
            return square == 0
                    ? weight0
                    : square == 1 ? weight1 : square == 4 ? weight2 : square == 9 ? weight3 : weight4;
        }

        /** Negative in the layers. */
        int clearance(int node) {
            return TornadoMath.min(node, size - 1 - node) - LAYER;
        }

        /** A node's place among those of the two layers. */
        int inZone(int node) {
            return node < LAYER ? node : node - size + 2 * LAYER;
        }

        private int profileEnd() {
            return profile + NODE * (size + 1);
        }

        private int zoneEnd() {
            return zone + 3 * zoneCells;
        }
    }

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
        this.spans = Reach.length(scheme);
        AxisScheme slowest = scheme.axes().getFirst();
        this.down = new Direction(scheme.down(), scheme.depth(), 1, 0, 0, zoneCells(scheme, scheme.down()));
        this.middle = new Direction(
                scheme.across(),
                volume ? scheme.rows() : 1,
                scheme.depth() + COLUMN,
                down.profileEnd(),
                down.zoneEnd(),
                volume ? zoneCells(scheme, scheme.across()) : 0);
        this.slow = new Direction(
                slowest,
                slowest.size(),
                Math.toIntExact(slowPitch(scheme)),
                middle.profileEnd(),
                middle.zoneEnd(),
                zoneCells(scheme, slowest));
        this.run = run;
        this.runs = Math.ceilDiv(slow.size, run);
    }

    /** Neighbouring rows share the halo between them, and so do neighbouring slabs. */
    private static long slowPitch(Scheme scheme) {
        return (scheme.depth() + COLUMN) * (scheme.isVolume() ? scheme.rows() + HALO : 1L);
    }

    static long field(Scheme scheme) {
        return (scheme.axes().getFirst().size() + 2L * HALO) * slowPitch(scheme) + COLUMN;
    }

    static long layers(Scheme scheme) {
        return scheme.axes().stream()
                .mapToLong(axis -> 3L * zoneCells(scheme, axis))
                .sum();
    }

    private static int zoneCells(Scheme scheme, AxisScheme axis) {
        return scheme.cells() / axis.size() * 2 * LAYER;
    }

    /** Where a cell lies in a shot's field. */
    int at(int i, int j, int z) {
        return (i + HALO) * slow.pitch + j * middle.pitch + COLUMN + z;
    }

    int rows() {
        return slow.size * middle.size;
    }

    /** The profiles of all axes, after which come the potentials. */
    int profiles() {
        return slow.profileEnd() / COLUMN * COLUMN + COLUMN;
    }

    /** Where a spread starts in the probe index. */
    int index(int shot, int spread) {
        return (2 * shot + spread) * (tops() + probes);
    }

    /** Where the probes' tops start in a spread's index. */
    int tops() {
        return WaveKernel.ROW_START + rows() + 1;
    }

    /** Where a spread's weights start. */
    int weights(int shot, int spread) {
        return (2 * shot + spread) * probes * Probes.WIDTH + shot * steps;
    }

    /** A shot's signal follows its weights. */
    int signal(int shot) {
        return weights(shot, RECEIVERS) + probes * Probes.WIDTH;
    }
}
