package natgrad.seismic.calibrate;

import natgrad.seismic.Floats;

/**
 * What is kept of one modelled trace p and the observed trace d, after the gate.
 *
 * @param product p · d
 * @param modelled p · p
 * @param observed d · d
 * @param noise the part of d · d that the quiet time before the first arrival accounts for. NaN without such a time.
 * @param skips for each polarity, positive first: whether p matches d better when moved by over half a period
 */
record TraceFit(double product, double modelled, double observed, double noise, int skips) {
    static final int NUMBERS = 5;

    /** A match at another lag needs at least this correlation to count as the same event. */
    private static final double LEAST_CORRELATION = 0.5;

    /** Lags are searched up to this many periods. */
    private static final double REACH = 2;

    /** Cycle skips are looked for only if the period, in samples, is above zero. */
    static TraceFit of(float[] p, float[] d, double noise, double period) {
        double modelled = Floats.energy(p, 0, p.length);
        double observed = Floats.energy(d, 0, d.length);
        double[] best = {
            LEAST_CORRELATION * Math.sqrt(modelled * observed), LEAST_CORRELATION * Math.sqrt(modelled * observed)
        };
        int skips = 0;
        int reach = (int) Math.min(p.length, REACH * period);
        for (int lag = -reach; lag <= reach && period > 0; lag++) {
            double sum = 0;
            for (int i = Math.max(0, lag); i < Math.min(d.length, d.length + lag); i++) {
                sum += (double) d[i] * p[i - lag];
            }
            int polarity = sum > 0 ? 0 : 1;
            if (Math.abs(sum) > best[polarity]) {
                best[polarity] = Math.abs(sum);
                skips = Math.abs(lag) > period / 2 ? skips | (1 << polarity) : skips & ~(1 << polarity);
            }
        }
        return new TraceFit(Floats.dot(p, d, 0, p.length), modelled, observed, noise, skips);
    }

    static TraceFit from(double[] numbers, int trace) {
        int at = NUMBERS * trace;
        return new TraceFit(numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3], (int) numbers[at + 4]);
    }

    double[] numbers() {
        return new double[] {product, modelled, observed, noise, skips};
    }

    /** The g that minimises ‖g p − d‖. */
    double gain() {
        return modelled > 0 ? product / modelled : 0;
    }

    /** The energy that the best gain explains, over the energy that it leaves. */
    double signalToResidual() {
        double explained = gain() * product;
        return observed > 0 ? explained / (Math.max(0, observed - explained) + WaveletFit.EXACT * observed) : 0;
    }

    /** ‖g p − d‖². */
    double residual(double gain) {
        return Math.max(0, observed - 2 * gain * product + gain * gain * modelled);
    }

    boolean isSkipped(double gain) {
        return (skips & (gain > 0 ? 1 : 2)) != 0;
    }
}
