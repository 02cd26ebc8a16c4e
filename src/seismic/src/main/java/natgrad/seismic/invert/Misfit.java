package natgrad.seismic.invert;

import java.util.stream.IntStream;
import natgrad.seismic.Floats;

/** How far a modelled gather is from an observed one. All agree with ½‖residual‖² in units. */
public enum Misfit {
    /** Half the sum of squares. */
    L2 {
        @Override
        double measure(float[] modelled, float[] observed, int samples, float[] derivative) {
            double sum = 0;
            for (int i = 0; i < modelled.length; i++) {
                derivative[i] = modelled[i] - observed[i];
                sum += (double) derivative[i] * derivative[i];
            }
            return sum / 2;
        }
    },

    /** Squares for small residuals and sizes for large ones, so that spikes and bad traces pull less. */
    HUBER {
        @Override
        double measure(float[] modelled, float[] observed, int samples, float[] derivative) {
            double corner = typicalAmplitude(observed, samples);
            double sum = 0;
            for (int i = 0; i < modelled.length; i++) {
                double residual = (double) modelled[i] - observed[i];
                double clipped = Math.clamp(residual, -corner, corner);
                derivative[i] = (float) clipped;
                sum += clipped * (residual - clipped / 2);
            }
            return sum;
        }
    },

    /** The squared Wasserstein distance between each pair of traces, shifted to be positive. */
    W2 {
        @Override
        double measure(float[] modelled, float[] observed, int samples, float[] derivative) {
            double sum = 0;
            for (int start = 0; start < modelled.length; start += samples) {
                sum += TraceTransport.distance(modelled, observed, start, samples, derivative);
            }
            return sum;
        }
    };

    /** Returns the misfit, and fills in its derivative with respect to the modelled gather. */
    abstract double measure(float[] modelled, float[] observed, int samples, float[] derivative);

    /** The median of the live traces' root mean squares. */
    private static double typicalAmplitude(float[] gather, int samples) {
        double[] live = IntStream.range(0, gather.length / samples)
                .mapToDouble(trace -> Floats.energy(gather, trace * samples, (trace + 1) * samples))
                .filter(energy -> energy > 0)
                .sorted()
                .toArray();
        return live.length == 0 ? 0 : Math.sqrt(live[live.length / 2] / samples);
    }
}
