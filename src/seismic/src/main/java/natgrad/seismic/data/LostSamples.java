package natgrad.seismic.data;

import java.util.Arrays;
import natgrad.seismic.Floats;

/** Finds the start of a recorded trace that no longer holds what arrived, because it was muted or clipped. */
final class LostSamples {
    /** A wave that begins by itself grows from nothing. After a mute, the trace has this share of its rms at once. */
    private static final double ABRUPT = 0.02;

    private static final int ONSET_SAMPLES = 3;

    /** So many samples in a row at the trace's largest size are taken for clipping. */
    private static final int FLAT_TOP = 3;

    /** A header's mute has been applied if the samples before it have under this share of the trace's mean power. */
    private static final double SILENCED = 0.01;

    private LostSamples() {}

    /**
     * How many samples a mute has removed or weakened.
     *
     * @param stated the mute's end by the header, in samples, or 0
     * @param taper the length that its taper is taken to have, if only the zeros tell of it
     */
    static int muted(float[] trace, int stated, int taper) {
        double power = Floats.energy(trace, 0, trace.length) / trace.length;
        int zeros = 0;
        while (zeros < trace.length && trace[zeros] == 0) {
            zeros++;
        }
        float[] onset = Arrays.copyOfRange(trace, zeros, zeros + ONSET_SAMPLES);
        boolean abrupt = zeros >= ONSET_SAMPLES && Floats.maxAbs(onset) > ABRUPT * Math.sqrt(power);
        int end = Math.min(stated, trace.length);
        // The header's time may be that of the taper's end, so only what is well before it need be silent.
        int silent = Math.max(end / 2, end - 2 * taper);
        if (end > zeros + 1 && Floats.energy(trace, 0, silent) < SILENCED * power * silent) {
            return end;
        }
        return abrupt ? zeros + taper : 0;
    }

    /** How many samples there are up to the last clipped one. */
    static int clipped(float[] trace) {
        double peak = Floats.maxAbs(trace);
        int run = 0;
        int last = 0;
        boolean flat = false;
        for (int i = 0; i < trace.length; i++) {
            // Integers clip one step further below zero than above it.
            boolean atPeak = Math.abs(trace[i]) >= (1 - 1e-4) * peak;
            run = !atPeak ? 0 : i > 0 && trace[i] == trace[i - 1] ? run + 1 : 1;
            flat |= run >= FLAT_TOP;
            last = atPeak ? i + 1 : last;
        }
        return flat ? last : 0;
    }
}
