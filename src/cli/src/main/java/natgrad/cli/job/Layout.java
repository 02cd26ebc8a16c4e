package natgrad.cli.job;

import java.nio.file.Path;
import natgrad.core.Axis;
import natgrad.seismic.Domain;
import natgrad.seismic.Floats;
import natgrad.seismic.field.Line;
import natgrad.seismic.io.ModelFile;
import natgrad.seismic.io.NdArray;
import natgrad.seismic.io.Npy;
import natgrad.seismic.io.TraceFile;
import org.jspecify.annotations.Nullable;

/**
 * How a job's files hold a model.
 *
 * @param shape in the files' own order
 * @param unit the files' unit of velocity, in m/s
 * @param line where the model lies on the map
 * @param template the starting model, if that is SEG-Y or SU
 */
public record Layout(
        int[] shape,
        boolean depthFirst,
        double unit,
        Line line,
        @Nullable Path template) {
    double[] fromFile(NdArray array, double scale) {
        return Floats.widen((depthFirst ? array.transposed() : array).values(), scale);
    }

    /** Writes a model as name.npy in the job's order of axes, and as name.sgy. */
    public void write(Path folder, String name, Domain domain, float[] values) {
        Axis x = domain.axes().getFirst();
        NdArray columns = new NdArray(new int[] {x.size(), domain.depth().size()}, values);
        NdArray stored = depthFirst ? columns.transposed() : columns;
        Npy.write(folder.resolve(name + ".npy"), stored);
        Path segy = folder.resolve(name + ".sgy");
        if (template == null) {
            ModelFile.write(
                    segy,
                    columns,
                    domain.depth().spacing(),
                    column -> line.at(x.position(column), domain.depth().origin()));
        } else {
            try (TraceFile headers = TraceFile.open(template)) {
                ModelFile.writeLike(segy, stored, headers);
            }
        }
    }
}
