package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import natgrad.seismic.io.FileKind;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Overrides;
import natgrad.seismic.synthetic.FoldedLayers;
import org.jspecify.annotations.Nullable;

/** What a model's key names: a file, a number or a generated earth. It gives its values once the grid is known. */
sealed interface ModelSource {
    /** In the job's order of axes. */
    int[] shape();

    /** With depth fastest. Given values are multiplied by {@code scale}. */
    double[] values(Layout layout, Domain grid, double scale);

    /** The file, if it is SEG-Y or SU. */
    default @Nullable Path traceFile() {
        return null;
    }

    static ModelSource of(Settings settings, Setting setting, Optional<int[]> shape, Overrides headers, double metres) {
        if (setting.value() instanceof Number) {
            return new Uniform(
                    shape.orElseThrow(() -> setting.fault("a uniform model needs grid.shape.")), setting.positive());
        }
        if (setting.text().startsWith(Generated.PREFIX)) {
            return Generated.read(
                    settings,
                    setting,
                    shape.orElseThrow(() -> setting.fault("a generated model needs grid.shape.")),
                    metres);
        }
        Path file = settings.input(setting);
        int axes = GridSection.axes(settings);
        NdArray array = setting.blame(() -> axes == 3
                ? ModelFile.readCube(file, shape.orElse(null), headers)
                : ModelFile.read(file, shape.orElse(null)));
        if (array.shape().length != axes || array.values().length == 0) {
            throw setting.fault(file + " has the shape " + Arrays.toString(array.shape()) + ", but grid.axes asks for "
                    + axes + " axes, none of them empty.");
        }
        GridSection.withinLimit(setting, array.shape());
        return new Stored(file, array);
    }

    /** Where SEG-Y and SU cubes keep their line numbers and coordinates. */
    static Optional<Overrides> headers(Settings settings) {
        Optional<Overrides> headers = Optional.of(Overrides.NONE);
        for (String field : List.of("inline", "crossline", "cdp_x", "cdp_y")) {
            String key = "model.header." + field;
            if (GridSection.axes(settings) == 2) {
                settings.forbid(key, "this applies only to the cubes of a 3-D job.");
            } else if (settings.has(key)) {
                headers = headers.flatMap(old ->
                        settings.required(key, place -> place.blame(() -> old.withHeader(field, place.shown()))));
            }
        }
        return headers;
    }

    record Uniform(int[] shape, double value) implements ModelSource {
        @Override
        public double[] values(Layout layout, Domain grid, double scale) {
            // Rounded as a file would round it.
            return Vectors.filled(grid.nodes(), scale * (float) value);
        }
    }

    record Stored(Path file, NdArray array) implements ModelSource {
        @Override
        public int[] shape() {
            return array.shape();
        }

        @Override
        public double[] values(Layout layout, Domain grid, double scale) {
            if (traceFile() != null) {
                layout.requireInPlace(file, grid);
            }
            return layout.fromFile(array, scale);
        }

        @Override
        public @Nullable Path traceFile() {
            return FileKind.of(file).holdsTraces() ? file : null;
        }
    }

    /** An earth of this seed or, with none, the trend that all of them share. */
    record Generated(int[] shape, OptionalLong seed, double waterDepth) implements ModelSource {
        private static final String PREFIX = "generated:";

        private static Generated read(Settings settings, Setting setting, int[] shape, double metres) {
            String seed = setting.text().substring(PREFIX.length());
            if (!seed.matches("trend|\\d{1,18}")) {
                throw setting.fault("expected \"generated:trend\", or a seed as in \"generated:7\".");
            }
            double waterDepth = settings.find("model.water_bottom")
                    .map(bottom -> {
                        if (!(bottom.value() instanceof Number)) {
                            throw bottom.fault("a generated model has a flat sea bed, so give its depth.");
                        }
                        return metres * bottom.positive();
                    })
                    .orElse(Double.NEGATIVE_INFINITY);
            return new Generated(
                    shape,
                    seed.equals("trend") ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(seed)),
                    waterDepth);
        }

        @Override
        public double[] values(Layout layout, Domain grid, double scale) {
            FoldedLayers earth =
                    new FoldedLayers(grid, Math.max(waterDepth, grid.depth().origin()), seed.orElse(0));
            return seed.isPresent() ? earth.truth() : earth.start();
        }
    }
}
