package natgrad.cli.job;

import natgrad.seismic.Floats;
import natgrad.seismic.io.NdArray;

/**
 * How a job's files hold a velocity model.
 *
 * @param shape in the files' own order
 * @param unit the files' unit of velocity, in m/s
 */
public record Layout(int[] shape, boolean depthFirst, double unit) {
    double[] fromFile(NdArray array, double scale) {
        return Floats.widen((depthFirst ? array.transposed() : array).values(), scale);
    }

    public NdArray toFile(double[] velocity) {
        float[] values = Floats.narrow(velocity, 1 / unit);
        return depthFirst
                ? new NdArray(new int[] {shape[1], shape[0]}, values).transposed()
                : new NdArray(shape, values);
    }
}
