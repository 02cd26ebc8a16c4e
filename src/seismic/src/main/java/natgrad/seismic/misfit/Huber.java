package natgrad.seismic.misfit;

import java.util.stream.IntStream;
import natgrad.seismic.Floats;

/**
 * ½ Σ r², for the residual r.
 *
 * @param robust whether a residual beyond the gather's typical amplitude costs only in proportion to its size
 */
record Huber(int samples, boolean robust) implements Misfit {
    @Override
    public Value measure(float[] modelled, float[] observed) {
        double corner = robust ? typicalAmplitude(observed) : Double.POSITIVE_INFINITY;
        float[] derivative = new float[modelled.length];
        double sum = 0;
        for (int i = 0; i < modelled.length; i++) {
            double residual = modelled[i] - observed[i];
            double clipped = Math.abs(residual) > corner ? Math.copySign(corner, residual) : residual;
            derivative[i] = (float) clipped;
            sum += clipped * (residual - clipped / 2);
        }
        return new Value(sum, derivative, null);
    }

    /** The median of the live traces' root mean squares. */
    private double typicalAmplitude(float[] gather) {
        double[] live = IntStream.range(0, gather.length / samples)
                .mapToDouble(trace -> Floats.energy(gather, trace * samples, (trace + 1) * samples))
                .filter(energy -> energy > 0)
                .sorted()
                .toArray();
        return live.length == 0 ? 0 : Math.sqrt(live[live.length / 2] / samples);
    }
}
