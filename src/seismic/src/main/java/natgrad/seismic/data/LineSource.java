package natgrad.seismic.data;

import natgrad.core.Axis;
import natgrad.seismic.Shot;

/**
 * Turns the traces of a point source into those of a line source, which is what a 2-D model fires. Each sample is
 * multiplied by √(2 v r), with r the length of its path, and each trace is convolved with 1/√t. In a uniform medium
 * that is exact in the far field.
 *
 * @param velocity v, which gives the path's length from its time. No path is shorter than the offset.
 * @param delay when the wavelet peaks
 */
public record LineSource(double velocity, double delay) {
    /** The filter's tail is long, so traces are padded by this factor. */
    private static final int PADDING = 4;

    float[] apply(Shot shot, float[] gather, Axis time) {
        int samples = time.size();
        int size = PADDING * Integer.highestOneBit(2 * samples - 1);
        float[] scaled = new float[gather.length];
        for (int start = 0; start < gather.length; start += samples) {
            double offset = shot.offset(start / samples);
            for (int i = 0; i < samples; i++) {
                double path = Math.max(offset, velocity * (time.position(i) - delay));
                scaled[start + i] = (float) (gather[start + i] * Math.sqrt(2 * velocity * path));
            }
        }
        // 1/√t has the spectrum (1 − i) √(π / 2ω).
        double[] response = new double[size];
        for (int k = 2; k < size; k += 2) {
            response[k] = Math.sqrt(size * time.spacing() / (2 * k));
            response[k + 1] = -response[k];
        }
        return new FrequencyResponse(response).apply(scaled, samples);
    }
}
