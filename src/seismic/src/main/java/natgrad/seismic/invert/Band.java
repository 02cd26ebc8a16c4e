package natgrad.seismic.invert;

import natgrad.core.Axis;
import natgrad.core.linear.Vectors;
import natgrad.kernels.Cores;
import natgrad.seismic.Gathers;
import natgrad.seismic.Survey;
import natgrad.seismic.Wavelet;

/** A survey and its data after whitening and low-passing, sampled no more finely than what is left needs. */
record Band(Survey survey, Gathers observed) {
    /** The Butterworth order of the low-pass. A steeper one would delay the low bands out of the record. */
    private static final double ORDER = Tune.get("order", 8);

    /** Samples in the shortest period. */
    private static final double SAMPLES_PER_PERIOD = 2.8;

    /** The filter runs this much longer than the record. */
    private static final double OVERHANG = 1.5;

    /**
     * Weights each frequency's power by 1 / (the wavelet's power over its peak + floor), below a cutoff.
     *
     * @param floor infinite for no whitening
     */
    static CausalFilter filter(Survey survey, double floor, double cutoff) {
        Wavelet wavelet = survey.wavelet();
        double peak = power(wavelet, wavelet.peakFrequency());
        Axis time = survey.time();
        return new CausalFilter(
                frequency -> 1
                        / Math.sqrt((1 + power(wavelet, frequency) / (peak * floor))
                                * (1 + Math.pow(frequency / cutoff, 2 * ORDER))),
                time.spacing(),
                (int) Math.ceil(OVERHANG * Math.max(time.size(), time.last() / time.spacing() + 1)));
    }

    static Band of(Survey survey, Gathers observed, CausalFilter filter) {
        Wavelet wavelet = filter.apply(survey.wavelet());
        Axis time = survey.time();
        int decimation = Math.max(1, (int) (1 / (SAMPLES_PER_PERIOD * wavelet.highestFrequency() * time.spacing())));
        float[][] gathers = new float[survey.shots().size()][];
        Cores.forEach(
                gathers.length, shot -> gathers[shot] = filter.apply(observed.gather(shot), time.size(), decimation));
        Axis decimated = new Axis(Math.ceilDiv(time.size(), decimation), decimation * time.spacing(), time.origin());
        return new Band(new Survey(survey.shots(), wavelet, decimated), shot -> gathers[shot]);
    }

    private static double power(Wavelet wavelet, double frequency) {
        double[] spectrum = wavelet.spectrum(2 * Math.PI * frequency);
        return Vectors.dot(spectrum, spectrum);
    }
}
