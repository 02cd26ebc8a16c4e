package natgrad.cli.job;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import natgrad.core.Axis;
import natgrad.core.InputException;
import natgrad.core.linear.Vectors;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.data.Line;
import natgrad.seismic.io.Location;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.Overrides;
import natgrad.seismic.io.TraceFile;
import org.jspecify.annotations.Nullable;

/**
 * How a job's files hold a model.
 *
 * @param order the axes' letters, slowest first
 * @param unit the files' unit of velocity, in m/s
 * @param line where the model lies on the map
 * @param template the starting model, if that is SEG-Y or SU
 * @param headers how to read it
 */
public record Layout(
        String order, double unit, Line line, @Nullable Path template, Overrides headers) {
    double[] fromFile(NdArray array, double scale) {
        return Floats.widen(array.transposed(places(ownOrder(), order)).values(), scale);
    }

    /**
     * Writes a model as name.npy in the job's order of axes, and as name.sgy. Under new headers, depth is last there,
     * and inlines follow each other along the job's first horizontal axis.
     */
    public void write(Path folder, String name, Domain domain, float[] values) {
        NdArray model = new NdArray(domain.axes().stream().mapToInt(Axis::size).toArray(), values);
        NdArray stored = model.transposed(places(order, ownOrder()));
        Npy.write(folder.resolve(name + ".npy"), stored);
        Path segy = folder.resolve(name + ".sgy");
        if (template != null) {
            try (TraceFile file = TraceFile.open(template, headers)) {
                ModelFile.writeLike(segy, stored, file);
            }
            return;
        }
        ModelFile.write(
                segy,
                traceOrder().equals(order) ? stored : model.transposed(places(traceOrder(), ownOrder())),
                domain.depth().spacing(),
                columns(domain));
    }

    /** Refuses a cube that its own coordinates put elsewhere on the map than the job does, as when x and y are swapped. */
    void requireInPlace(Path file, Domain domain) {
        if (order.length() == 2 || !traceOrder().equals(order) || line.equals(Line.EASTWARD)) {
            return;
        }
        IntFunction<Location> columns = columns(domain);
        double tolerance =
                Math.min(domain.axes().get(0).spacing(), domain.axes().get(1).spacing()) / 2;
        ModelFile.corners(file, headers).forEach((column, surveyed) -> {
            Location placed = columns.apply(column);
            if (Math.hypot(placed.x() - surveyed.x(), placed.y() - surveyed.y()) > tolerance) {
                throw new InputException(
                        "%s has a corner at %,.1f, %,.1f m, which the job puts at %,.1f, %,.1f m. Check grid.axes, spacing, origin and line against what inspect shows. If the cube's coordinates are wrong, set model.header.cdp_x and cdp_y to 0.",
                        file, surveyed.x(), surveyed.y(), placed.x(), placed.y());
            }
        });
    }

    /** Where each column of a trace file lies on the map. */
    private IntFunction<Location> columns(Domain domain) {
        int[] back = places(ownOrder(), traceOrder());
        List<Axis> grid = Arrays.stream(places(traceOrder(), ownOrder()))
                .mapToObj(domain.axes()::get)
                .toList();
        return column -> {
            double[] top = Domain.top(grid, column);
            return line.at(Vectors.of(top.length, axis -> top[back[axis]]));
        };
    }

    private String traceOrder() {
        return order.replace("z", "") + "z";
    }

    private String ownOrder() {
        return Domain.axisNames(order.length());
    }

    /** Where each wanted axis lies among the given ones. */
    private static int[] places(String wanted, String given) {
        return wanted.chars().map(given::indexOf).toArray();
    }
}
