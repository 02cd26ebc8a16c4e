package natgrad.kernels.cpu;

import java.util.stream.IntStream;
import natgrad.kernels.ActiveRegion;
import natgrad.kernels.Scheme;

/** Advances the cells of a tile that are within reach, in the order that suits the caches, with each patch's kernel. */
final class Stepper {
    /** A sweep of this many updates repays one more kernel, compiled for its own slabs. */
    private static final double LONG_SWEEP = 1e8;

    private final Fields fields;
    private final Layers layers;
    private final ActiveRegion reach;

    /** For each of the {@link Layers}. */
    private final Step[] kernels;

    private final Along along;

    Stepper(Fields fields, ActiveRegion reach) {
        Scheme scheme = fields.scheme;
        this.fields = fields;
        this.layers = fields.layers;
        this.reach = reach;
        boolean tailored = (double) scheme.cells() * scheme.steps() >= LONG_SWEEP;
        this.along = new Along.Variant(tailored ? fields.slabPitch : 0).kernel();
        this.kernels = IntStream.rangeClosed(Layers.NONE, Layers.EDGE)
                .mapToObj(layer -> new Step.Variant(
                                scheme.radius(), scheme.isVolume(), scheme.hasDensity(), layer, fields.pitch)
                        .kernel())
                .toArray(Step[]::new);
    }

    /** A plane's tile stays in the second-level cache, so it goes column by column. */
    void advancePlane(Patch patch, int window, int from, int to) {
        patch.slab = 0;
        for (int column = 0; column < fields.columns; column++) {
            int end = Math.min(to, reach.to(window, 0, column));
            for (int row = Math.max(from, reach.from(window, 0, column)); row < end; row = patch.to) {
                advance(patch.rows(row, Math.min(end, layers.nextChange(row))).columns(column, column + 1));
            }
        }
    }

    /** A volume's tile does not, so a group of its slabs goes in boxes of whole rows, which the hardware prefetches. */
    void advanceGroup(Patch patch, int window, int slab, int from, int to) {
        for (int row = from, end; row < to; row = end) {
            end = Math.min(to, layers.nextChange(row));
            for (int column = 0; column < fields.columns; column++) {
                int change = reach.from(window, slab, column) > row
                        ? reach.from(window, slab, column)
                        : reach.to(window, slab, column);
                end = change > row ? Math.min(end, change) : end;
            }
            for (int column = 0, first = 0; column <= fields.columns; column++) {
                if (column == fields.columns
                        || row < reach.from(window, slab, column)
                        || row >= reach.to(window, slab, column)) {
                    if (first < column) {
                        advanceBox(patch.rows(row, end), slab, first, column);
                    }
                    first = column + 1;
                }
            }
        }
    }

    private void advanceBox(Patch patch, int firstSlab, int top, int bottom) {
        patch.slab = firstSlab;
        patch.columns(top, bottom).layOutAlong();
        along.differentiate(fields, patch);
        int first = Math.max(top, layers.layerColumns);
        int end = Math.min(bottom, fields.columns - layers.layerColumns);
        for (; patch.slab < Math.min(firstSlab + ActiveRegion.GROUP, fields.scheme.slabs()); patch.slab++) {
            boolean together = first < end && layers.of(patch.columns(first, end)) != Layers.EDGE;
            if (together) {
                advance(patch);
            }
            for (int column = top; column < bottom; column++) {
                if (!together || layers.hasDown(column)) {
                    advance(patch.columns(column, column + 1));
                }
            }
        }
    }

    /** All of the patch lies in the same layers. */
    private void advance(Patch patch) {
        int layer = layers.of(patch);
        if (layers.hasAlong(patch.slab)) {
            along.addFluxes(fields, patch, layer);
        }
        kernels[layer].advance(fields, patch);
        if (layer == Layers.EDGE) {
            EdgeKernel.finish(fields, patch);
        }
    }
}
